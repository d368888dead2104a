"""docs/administration.md lists the environment variables that are read here."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import dj_database_url

from taxoapp.data_folder import data_folder, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = data_folder()
SPACY_MODEL = os.environ.get("TAXOAPP_SPACY_MODEL", "")
EMBEDDING_MODEL = os.environ.get("TAXOAPP_EMBEDDING_MODEL", "")
WIKI_API = os.environ.get("TAXOAPP_WIKI") or "https://en.wikipedia.org/w/api.php"
WIKI_CONTACT = os.environ.get("TAXOAPP_WIKI_CONTACT", "")

SECRET_KEY = os.environ.get("TAXOAPP_SECRET_KEY") or secret_key(DATA_FOLDER)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("TAXOAPP_HOSTS", "").replace(",", " ").split()]
REQUESTS_PER_MINUTE = int(os.environ.get("TAXOAPP_REQUESTS_PER_MINUTE") or 12_000)

# The site's address behind a proxy.
PUBLIC_URL = os.environ.get("TAXOAPP_URL", "").strip().rstrip("/").lower()
TRUSTED_PROXY = os.environ.get("TAXOAPP_PROXY") or "127.0.0.1"
if PUBLIC_URL:
    if not (_address := re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?", PUBLIC_URL)):
        sys.exit("TAXOAPP_URL must be an address with no path, such as https://taxonomy.example.org")
    ALLOWED_HOSTS.append(_address[1])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Entering browsers' preload lists binds a whole domain for years, which is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "curation",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "curation.views.middleware.ContentSecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "curation.views.throttling.request_rate",
    "curation.views.middleware.SlowRequestMiddleware",
    "curation.views.middleware.NeverCacheMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "curation.views.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "curation.views.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "taxoapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.contrib.humanize.templatetags.humanize", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES: dict[str, Any]
if url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "taxoapp.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-64000",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}}

REDIS_URL = os.environ.get("REDIS_URL", "")
_QUEUES = ["long", "quick"]
TASKS = {
    "default": {
        "BACKEND": "django_tasks_rq.RQBackend" if REDIS_URL else "django_tasks_db.DatabaseBackend",
        "QUEUES": _QUEUES,
    }
}
if REDIS_URL:
    INSTALLED_APPS += ["django_rq", "django_tasks_rq"]
# By default RQ would end a task after 180 seconds, and pickle it.
RQ_QUEUES = {
    name: {
        "URL": REDIS_URL,
        "DEFAULT_TIMEOUT": -1,
        "SERIALIZER": "rq.serializers.JSONSerializer",
    }
    for name in _QUEUES
}
# How long a job may show no sign of life before it is started again.
JOB_PATIENCE_SECONDS = 20

AUTH_USER_MODEL = "curation.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "projects"
LOGOUT_REDIRECT_URL = "sign-in"
# Browsers share cookies between the ports of a host, so the default names would clash with other local apps.
SESSION_COOKIE_NAME = "taxoapp_session"
CSRF_COOKIE_NAME = "taxoapp_csrf"
CSRF_FAILURE_VIEW = "curation.views.middleware.csrf_failure"

DATA_UPLOAD_MAX_MEMORY_SIZE = 50 * 1024 * 1024

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "curation.api.schema.Schema",
    "EXCEPTION_HANDLER": "curation.api.errors.refuse",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Taxoapp",
    "DESCRIPTION": "Make a token under “API tokens” in the user menu. It acts as you, with your roles.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {"id": int},
    # Without the hook that names enums, each stays beside its field.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/icon.svg",
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "pipeline": {"level": "INFO"},
        "django": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
