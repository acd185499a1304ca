"""Settings. Everything that a host may change comes from a HAVEN_* environment variable."""

from importlib.metadata import version
from pathlib import Path

import django_stubs_ext
from django.http.request import split_domain_port
from django.utils.functional import lazy
from django.utils.module_loading import import_string

from haven.server import environment
from haven.server.network import AllowedHosts, own_hosts

# Lets annotations such as ModelAdmin[Race] be evaluated.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()
DEBUG = environment.read_switch("HAVEN_DEBUG", default=False)
SIGN_UP_OPEN = environment.read_switch("HAVEN_SIGN_UP", default=True)
SECRET_KEY = (
    environment.read_text("HAVEN_SECRET_KEY")
    or lazy(lambda: import_string("haven.accounts.keys.site_key")(), str)()
)

_public = environment.public_url()
_https = _public.scheme == "https"
PUBLIC_URL = _public.geturl()
PROXIES = environment.read_count("HAVEN_PROXIES", default=int(_https))
ALLOWED_HOSTS = AllowedHosts([*own_hosts(), *filter(None, [split_domain_port(_public.netloc)[0]])])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "haven.accounts.recovery.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _public.netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
# A month is too short for the browsers' preload list, so a host can still go back to HTTP.
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{name: ["'self'"] for name in ("script-src", "style-src", "connect-src", "form-action")},
        "img-src": ["'self'", "data:"],
    }
}

INSTALLED_APPS = [
    "haven",
    "haven.accounts",
    "rules",
    "characters",
    "combat",
    "haven.adventures",
    "haven.evenings",
    "haven.admin_site.RefereeAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "crispy_forms",
    "crispy_bootstrap5",
    "bootstrap",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "haven.server.middleware.reject_bad_request",
    "haven.accounts.cookies.name_cookies",
    "haven.server.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "haven.accounts.middleware.renew_session",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "haven.server.middleware.RefusalPages",
    "haven.accounts.recovery.ask_to_sign_in",
    "haven.accounts.receipts.ReceiptMiddleware",
]

ROOT_URLCONF = "haven.urls"
WSGI_APPLICATION = "haven.wsgi.application"
# The largest upload, with room for the rest of its form.
MAX_REQUEST_BYTES = 21_000_000
# A form may have a field for each row of a table, or a dozen for each of an encounter's bands.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "rules.templatetags.icons",
                "characters.templatetags.page_forms",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "haven.accounts.context.sign_up",
                "haven.accounts.context.submission",
                "haven.accounts.context.csrf_cookie",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {"default": environment.database(DATA_DIR)}
# In the database, so that every server sees the same. Losing it costs only time.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "haven_cache",
        "KEY_PREFIX": version("haven"),
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["haven.accounts.sessions.Backend"]
SESSION_ENGINE = "haven.accounts.sessions"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest's session is their only way in. Browsers keep no cookie longer than 400 days.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60


LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

# Files are served from where they were installed, so that there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 7 * 24 * 60 * 60
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "haven.server.staticfiles.VersionedStorage"},
}

# Django reports errors to the console only when DEBUG is on.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": [] if DEBUG else ["errors"]},
}
