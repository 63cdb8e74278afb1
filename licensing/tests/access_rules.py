from common.tests.access import EVERYONE, STAFF, Access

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

ACCESS_RULES = {
    "account": Access(STAFF),
    "account_details": Access(STAFF),
    "account_delete": Access(STAFF),
    "account_login": Access(EVERYONE),
    "account_signup": Access(EVERYONE),
    "account_reset_password": Access(EVERYONE),
    "account_change_password": Access(STAFF),
    "account_set_password": Access(STAFF),
    "mfa_index": Access(STAFF),
    "mfa_activate_totp": Access(STAFF),
    "mfa_generate_recovery_codes": Access(STAFF),
    "choose_provider": Access(EVERYONE),
    "socialaccount_login_cancelled": Access(EVERYONE),
    **dict.fromkeys(GUARDED_BY_A_TOKEN + GUARDED_BY_ALLAUTH, Access(None)),
}
