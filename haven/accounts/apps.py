"""The app's configuration, which creates the site's secret key after `migrate`."""

from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "haven.accounts"

    def ready(self) -> None:
        post_migrate.connect(_make_key, sender=self)


def _make_key(**kwargs: Any) -> None:
    """Create the site's key after `migrate`, rather than in a request that might be rolled back."""
    from haven.accounts.keys import ensure_key

    if "accounts_sitekey" in connection.introspection.table_names():
        ensure_key()
