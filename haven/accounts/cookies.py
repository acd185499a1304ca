"""Gives each site its own cookie names, because a browser shares cookies among a host's ports.

Django sees its usual names. Those are still accepted from the browser, as are the names that the
site had in another data folder. A session cookie is never deleted, since it may be a guest's only
way in.
"""

from hashlib import sha256

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from haven.accounts.keys import site_key
from haven.accounts.middleware import View

PREFIX = "haven-"


def site_cookie_name(name: str) -> str:
    """A cookie's name on this site, prefixed with a hash of the site's key and database name.

    The database is included because a restored copy has the same key as its original.
    """
    site = f"{site_key()} {settings.DATABASES['default']['NAME']}"
    return f"{PREFIX}{sha256(site.encode(errors='replace')).hexdigest()[:8]}-{name}"


def name_cookies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.COOKIES:
            request.COOKIES = _own_cookies(request.COOKIES)
        response = get_response(request)
        _rename(response)
        return response

    return middleware


def _own_cookies(sent: dict[str, str]) -> dict[str, str]:
    csrf, notes = settings.CSRF_COOKIE_NAME, CookieStorage.cookie_name
    own = {
        settings.SESSION_COOKIE_NAME: _session_key(sent),
        csrf: sent.get(site_cookie_name(csrf)) or sent.get(csrf),
        notes: sent.get(site_cookie_name(notes)),
    }
    return {name: value for name, value in own.items() if value}


def _session_key(sent: dict[str, str]) -> str | None:
    usual = settings.SESSION_COOKIE_NAME
    if own := sent.get(site_cookie_name(usual)):
        return own
    keys = {
        value
        for name, value in sent.items()
        if name == usual or (name.startswith(PREFIX) and name.endswith(usual))
    }
    if len(keys) < 2:
        return next(iter(keys), None)
    known = Session.objects.filter(session_key__in=keys, expire_date__gt=timezone.now())
    return known.order_by("expire_date").values_list("session_key", flat=True).last()


def _rename(response: HttpResponse) -> None:
    for name in list(response.cookies):
        cookie = response.cookies[name]
        # Keep Django's usual CSRF cookie too: scripts read it, and it signs nobody in.
        if name != settings.CSRF_COOKIE_NAME:
            del response.cookies[name]
        if cookie.value or name != settings.SESSION_COOKIE_NAME:
            response.cookies[site_cookie_name(name)] = cookie.value
            response.cookies[site_cookie_name(name)].update(cookie)
