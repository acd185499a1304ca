"""The site's secret key, which is kept in the database."""

import secrets

from django.db import connection

from haven.accounts.models import SiteKey

_known: list[str] = []


def site_key() -> str:
    """The site's secret key.

    Before the first migration nothing is signed, so it is a random one.
    """
    if not _known:
        if SiteKey._meta.db_table not in connection.introspection.table_names():
            return secrets.token_urlsafe(50)
        _known.append(ensure_key().key)
    return _known[0]


def ensure_key() -> SiteKey:
    return SiteKey.objects.get_or_create(pk=1, defaults={"key": secrets.token_urlsafe(50)})[0]
