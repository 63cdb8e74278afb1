from arena.tests.door import EVERYONE, STAFF, Door

GUARDED_BY_ALLAUTH = (
    "account_logout",
    "account_inactive",
    "account_request_reauthentication_code",
    "account_confirm_reauthentication_code",
    "account_email_verification_sent",
    "account_confirm_email",
    "account_confirm_login_code",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_reset_password_done",
)

DOORS = {
    "account_login": Door(EVERYONE),
    "account_signup": Door(EVERYONE),
    "account_reset_password": Door(EVERYONE),
    "account_reauthenticate": Door(None),
    "account_email": Door(STAFF),
    "account_change_password": Door(STAFF),
    "account_set_password": Door(STAFF),
    **dict.fromkeys(GUARDED_BY_ALLAUTH, Door(None)),
}
