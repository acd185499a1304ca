from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "haven.accounts"

    def ready(self) -> None:
        post_migrate.connect(_make_key, sender=self)


def _make_key(**kwargs: Any) -> None:
    """Now, and not within a request whose transaction might be rolled back."""
    from haven.accounts.keys import ensure_key

    if "accounts_sitekey" in connection.introspection.table_names():
        ensure_key()
