"""Template context processors."""

from secrets import token_urlsafe

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from haven.accounts.cookies import site_cookie_name


def sign_up(request: HttpRequest) -> dict[str, bool]:
    return {"sign_up_open": settings.SIGN_UP_OPEN}


def submission(request: HttpRequest) -> dict[str, SafeString]:
    """A hidden field with a random value, by which `receipts` tells this page's forms apart."""
    field = format_html('<input type="hidden" name="submission" value="{}">', token_urlsafe(16))
    return {"submission": field}


def csrf_cookie(request: HttpRequest) -> dict[str, str]:
    return {"csrf_cookie": site_cookie_name(settings.CSRF_COOKIE_NAME)}
