"""Settings come from the environment; docs/hosting/settings.md lists the variables."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF, UNSAFE_INLINE

from arena.scenarios.settings import *  # noqa: F403
from arena.scenarios.settings import SCENARIO_APPS
from common import catalogues, environment
from licensing.settings import *  # noqa: F403
from licensing.settings import ACCOUNT_APPS
from pedagogy.coach.settings import *  # noqa: F403

DATA_DIR = environment.data_folder()
RESOURCES_DIR = environment.resources_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("ARENA_DEBUG")

ARENA_PUBLIC_URL = os.environ.get("ARENA_PUBLIC_URL", "").rstrip("/")
ARENA_LAN_URL = os.environ.get("ARENA_LAN_URL", "")  # Set by `serve`, for a classroom.
ARENA_UPGRADE_WITHOUT_BACKUP = environment.flag("ARENA_UPGRADE_WITHOUT_BACKUP")
ARENA_PROXY_ADDRESSES = environment.listed("ARENA_PROXY_ADDRESSES")
ARENA_LTI_PRIVATE_HOSTS = [host.lower() for host in environment.listed("ARENA_LTI_PRIVATE_HOSTS")]
ARENA_DEMO_ALLOWED = not ARENA_PUBLIC_URL or environment.flag("AUTORISER_DEMO_EN_PRODUCTION")
ADMIN_EMAILS = [email.lower() for email in environment.listed("ADMIN_EMAILS")]

INSTALLED_APPS = [
    "config",
    "dashboard.reports",
    "dashboard.peers",
    "dashboard.attainment",
    "dashboard.editor",
    "dashboard.exams",
    "dashboard.lti",
    "dashboard.meeting",
    "dashboard",
    "competition.championship",
    "competition",
    "pedagogy.episodes",
    "pedagogy.coach",
    "pedagogy.planning",
    "pedagogy.roles",
    "pedagogy.bank",
    "pedagogy.toolbox",
    "pedagogy",
    *SCENARIO_APPS,
    "arena",
    "licensing",
    "common.jobs",
    "common",
    *ACCOUNT_APPS,
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "config.server.health.health_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "arena.web.reader_language.LanguageMiddleware",
    "common.web.security_policy.policy_middleware",
    "common.web.body_limits.body_limit_middleware",
    "django_htmx.middleware.HtmxMiddleware",
    "arena.web.repeats.sent_twice.SentTwiceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # Access is denied unless a view says who may enter.
    "arena.web.sign_in.login.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "arena.web.middleware.ArenaMiddleware",
]
# A form has a field for each pupil of a list of 2,000, or for each round of 300 pupils.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # Each form has its own limit: see `body_limits`.
ROOT_URLCONF = "config.urls"
# The dashboard's pages, to which lower layers redirect without knowing them.
LOGIN_REDIRECT_URL = "teacher:games"
ORG_ADMIN_REDIRECT_URL = "org:home"
GENERAL_ADMIN_REDIRECT_URL = "admin:home"
TEACHER_GAME_URL = "teacher:game"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [RESOURCES_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "config.jinja.environment",
            "context_processors": [
                "config.jinja.csrf",
                "arena.web.large_type.type_context",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # For allauth's own messages and letters. No template of ours is written for it.
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    },
]
FORM_RENDERER = "common.web.form_renderer.FormRenderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

_database: dict[str, Any] = dict(
    dj_database_url.parse(url)
    if (url := os.environ.get("DATABASE_URL"))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "arena.sqlite3"}
)
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "timeout": 20,
        # A deferred transaction would fail, instead of waiting, when it met another writer.
        "transaction_mode": "IMMEDIATE",
        # Most builds would leave an erased name in the file's free pages, and so in backups.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True  # They would not survive a pooler.
    _database["OPTIONS"] = {
        "pool": {
            "min_size": 1,
            "max_size": 8,
            "timeout": 5,
            # Or the pool would retry ever more rarely, and return minutes after the database.
            "reconnect_timeout": 3,
        },
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# In the database, so that every process counts the same failures.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "licensing_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
TASKS = {
    "default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "waiting"]}
}

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [
    host for url in (ARENA_PUBLIC_URL, ARENA_LAN_URL) if (host := urlsplit(url).hostname)
]
CSRF_FAILURE_VIEW = "arena.web.sign_in.shared_computer.expired_form"
CSRF_TRUSTED_ORIGINS = [ARENA_PUBLIC_URL] if ARENA_PUBLIC_URL else []
SECURE_SSL_REDIRECT = ARENA_PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT
if SECURE_SSL_REDIRECT:
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, UNSAFE_INLINE],  # Plotly styles its charts inline.
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
if ARENA_LAN_URL:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers report it as an error over plain HTTP.

LANGUAGE_CODE = catalogues.SOURCE_LANGUAGE
LANGUAGES = [(code, catalogues.own_name(code)) for code in catalogues.LANGUAGES]
LOCALE_PATHS = [environment.catalogues_folder(DATA_DIR)]
FORMAT_MODULE_PATH = "common.locale"
TIME_ZONE = "Europe/Paris"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
STATICFILES_DIRS = [RESOURCES_DIR / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "common.web.vendor_scripts.VendorScriptFinder",
    "arena.scenarios.static_files.ScenarioFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "common.web.static_storage.StaticStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "logging.Formatter" if DEBUG else "config.server.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "weasyprint": {"level": "ERROR"},  # Its warnings spell out a name that no font can draw.
        # Each change of state is logged on a hosted service, and not on a teacher's own console.
        **{
            app: {"level": "INFO" if ARENA_PUBLIC_URL else "WARNING"}
            for app in (
                "config",
                "dashboard",
                "competition",
                "pedagogy",
                "arena",
                "licensing",
                "common",
            )
        },
    },
}

# Included routes continue their prefix, as in /teacher and /teacher/nouvelle-partie.
SILENCED_SYSTEM_CHECKS = ["urls.W002"]
