import secrets

from django.db import connection

from haven.accounts.models import SiteKey

_known: list[str] = []


def site_key() -> str:
    """Before the first migration there is nothing to sign, and any key will do."""
    if not _known:
        if SiteKey._meta.db_table not in connection.introspection.table_names():
            return secrets.token_urlsafe(50)
        _known.append(ensure_key().key)
    return _known[0]


def ensure_key() -> SiteKey:
    return SiteKey.objects.get_or_create(pk=1, defaults={"key": secrets.token_urlsafe(50)})[0]
