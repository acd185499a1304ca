"""The app's configuration, which installs the starter tables after `migrate`."""

from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Campaigns and tables"

    def ready(self) -> None:
        post_migrate.connect(_install_starters, sender=self)


def pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _install_starters(**kwargs: Any) -> None:
    """Load the starter tables after `migrate`, so that a fresh or flushed database is playable."""
    from rules.services.starters import install_rulebooks

    if not pending_migrations():
        install_rulebooks()
