"""The settings of staff accounts, which `config.settings` includes."""

import os

ACCOUNT_APPS = [
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]

AUTH_USER_MODEL = "licensing.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "licensing.web.signup.StaffSignupForm"
ACCOUNT_FORMS = {
    "login": "licensing.web.plain_forms.LoginForm",
    "signup": "licensing.web.plain_forms.SignupForm",
    "change_password": "licensing.web.plain_forms.ChangePasswordForm",
    "set_password": "licensing.web.plain_forms.SetPasswordForm",
    "reauthenticate": "licensing.web.plain_forms.ReauthenticateForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_ADAPTER = "licensing.web.adapter.AccountAdapter"
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
# A whole school signs in from one address, so only failures count against it.
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": "100/5m/ip,5/5m/key", "signup": "200/h/ip"}
# Teachers sign in on classroom computers, so a session is kept only if its owner asks.
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
ACCOUNT_SESSION_REMEMBER = None
PASSWORD_RESET_TIMEOUT = 24 * 3600

MFA_FORMS = {
    "authenticate": "licensing.web.plain_forms.SecondFactorForm",
    "reauthenticate": "licensing.web.plain_forms.CodeAgainForm",
    "activate_totp": "licensing.web.plain_forms.ActivateForm",
}
MFA_TOTP_ISSUER = "Business Arena"
MFA_TOTP_TOLERANCE = 1  # A school server's clock drifts.
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Proving an address removes a squatter's second factor.

SOCIALACCOUNT_ADAPTER = "licensing.web.provider_adapter.ProviderAdapter"
# The content security policy lets no form lead to another site, so a link does.
SOCIALACCOUNT_LOGIN_ON_GET = True

ARENA_CONTACT = os.environ.get("ARENA_CONTACT", "")  # Shown on the public statements.

EMAIL_HOST = os.environ.get("EMAIL_HOST", "")
EMAIL_PORT = int(os.environ.get("EMAIL_PORT") or 587)
EMAIL_HOST_USER = os.environ.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("EMAIL_HOST_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST not in ("localhost", "127.0.0.1")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or EMAIL_HOST_USER or "arena@localhost"
