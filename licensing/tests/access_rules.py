from arena.tests.door import EVERYONE, STAFF, Door

GUARDED_BY_A_TOKEN = ("reset_by_mail", "reset_by_admin")  # See test_accounts.py.
GUARDED_BY_ALLAUTH = (
    "account_logout",
    "account_inactive",
    "account_reauthenticate",
    "mfa_authenticate",
    "mfa_reauthenticate",
    "mfa_deactivate_totp",
    "mfa_view_recovery_codes",
    "mfa_download_recovery_codes",
    "openid_connect_login",
    "openid_connect_callback",
)

DOORS = {
    "account": Door(STAFF),
    "account_details": Door(STAFF),
    "account_delete": Door(STAFF),
    "account_login": Door(EVERYONE),
    "account_signup": Door(EVERYONE),
    "account_reset_password": Door(EVERYONE),
    "account_change_password": Door(STAFF),
    "account_set_password": Door(STAFF),
    "mfa_index": Door(STAFF),
    "mfa_activate_totp": Door(STAFF),
    "mfa_generate_recovery_codes": Door(STAFF),
    "choose_provider": Door(EVERYONE),
    "socialaccount_login_cancelled": Door(EVERYONE),
    **dict.fromkeys(GUARDED_BY_A_TOKEN + GUARDED_BY_ALLAUTH, Door(None)),
}
