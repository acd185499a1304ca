"""Brings the database up to date before Haven uses it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection

from haven.backups import schema
from haven.backups.writing import keep_safety_copy
from rules.apps import pending_migrations

MIGRATION_LOCK = int.from_bytes(b"haven")


def upgrade() -> Path | None:
    """Migrate the database. Returns the path of the backup taken first, if one was."""
    _require_utf8()
    with _alone():
        applied, kept = schema.own_migrations(), None
        if applied and pending_migrations() and connection.vendor == "sqlite":
            kept = keep_safety_copy("upgrade")
        call_command("migrate", verbosity=0, interactive=False)
    return kept


def _require_utf8() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            if (encoding := cursor.fetchone()[0]) != "UTF8":
                raise CommandError(f"The database's encoding is {encoding}, and Haven needs UTF8.")


@contextmanager
def _alone() -> Iterator[None]:
    """Hold a PostgreSQL lock, so that servers that start together migrate one at a time."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
