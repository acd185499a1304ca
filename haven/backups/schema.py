"""The database as its migrations describe it, which may be older than the code."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

FORMAT = "haven-backup"
VERSION = 1
MANIFEST = "manifest.json"
PASSING = {"accounts.receipt", "accounts.tally"}
"""The tables of short-lived rows, which a backup leaves empty."""

Name = tuple[str, str]


class BackupError(CommandError):
    """A backup or restore has failed. The message gives the cause, and can be shown to the user."""


def applied_migrations() -> list[Name]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown_among(migrations: Iterable[Name]) -> list[Name]:
    known = MigrationLoader(None).graph.nodes
    return [name for name in migrations if name not in known]


def own_migrations() -> list[Name]:
    """The applied migrations. Raises if any of them is unknown to this version of Haven."""
    if unknown := unknown_among(applied := applied_migrations()):
        raise BackupError(
            f"A later Haven, or another program, has used this database ({'.'.join(unknown[0])}). "
            "Upgrade Haven, or give it an empty database."
        )
    return applied


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return FORMAT.encode() in archive.read(MANIFEST)
    except (OSError, BadZipFile, KeyError, zlib.error):
        return False


def models_after(migrations: Iterable[Name]) -> dict[str, Any]:
    loader = MigrationLoader(None)
    state = loader.project_state([name for name in migrations if name in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models}


def columns_of(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
