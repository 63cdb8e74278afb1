"""The settings of staff accounts, which `arena.settings` includes."""

import os

ACCOUNT_APPS = ["allauth", "allauth.account"]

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
LOGIN_REDIRECT_URL = "teacher:games"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "licensing.signup.StaffSignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
# A whole school signs in from one address, so only failures count against it.
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": "100/5m/ip,5/5m/key", "signup": "200/h/ip"}
ALLAUTH_TRUSTED_PROXY_COUNT = int(os.environ.get("ARENA_TRUSTED_PROXIES", "0"))
ACCOUNT_SESSION_REMEMBER = False  # Teachers sign in on classroom computers.
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
