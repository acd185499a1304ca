"""Rebuilds the database as it was at the backup, fills it, and migrates it to the present."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from msgspec import Struct

from haven.backups import schema
from haven.backups.schema import BackupError
from haven.backups.writing import keep_safety_copy
from haven.server.running import no_server_running

ROWS_AT_ONCE = 500
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, msgspec.MsgspecError),
    *(KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


class Heading(Struct):
    format: str
    version: int


class Table(Struct):
    columns: list[str]
    rows: int


class Manifest(Struct):
    migrations: list[schema.Name]
    tables: dict[str, Table]


def restore_backup(path: Path, *, overwrite: bool) -> Path | None:
    """Restore a backup completely, or change nothing.

    Returns the path of a backup of the data that it replaced, if there was any.
    """
    with no_server_running(), _naming_damage(path), ZipFile(path) as archive:
        manifest, kept = _checked(archive, path), None
        present = schema.models_after(schema.own_migrations())
        if _has_data(present):
            if not overwrite:
                raise BackupError("This site has data already. To replace it, add --overwrite.")
            kept = keep_safety_copy("restore")
        # SQLite can change tables within a transaction only if this is switched off before it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _rebuild(present, manifest.migrations)
            _fill(archive, manifest)
            call_command("migrate", verbosity=0, interactive=False)
    return kept


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror or error}.") from error
    except DAMAGE as error:
        cause = (str(error).strip().splitlines() or ["it ends too soon"])[0]
        raise BackupError(
            f"{path} is damaged, or is not a Haven backup ({cause}). Nothing was changed."
        ) from error


def _checked(archive: ZipFile, path: Path) -> Manifest:
    if damaged := archive.testzip():
        raise ValueError(f"{damaged} fails its checksum")
    text = archive.read(schema.MANIFEST)
    heading = msgspec.json.decode(text, type=Heading)
    if heading.format != schema.FORMAT:
        raise ValueError("it is of another kind")
    manifest = (
        msgspec.json.decode(text, type=Manifest) if heading.version == schema.VERSION else None
    )
    if manifest is None or schema.unknown_among(manifest.migrations):
        raise BackupError(f"{path} was made by a later Haven. Upgrade this one first.")
    if (
        not manifest.migrations
        or manifest.tables.keys() != schema.models_after(manifest.migrations).keys()
    ):
        raise ValueError("its tables are not Haven's")
    return manifest


def _has_data(models: dict[str, Any]) -> bool:
    """Whether the site has any user or guest, without whom no data can have been added."""
    users = models.get("accounts.user")
    return bool(users and users._base_manager.exists())


def _rebuild(present: dict[str, Any], migrations: list[schema.Name]) -> None:
    """Drop Haven's own tables, and no others, and recreate them with the given migrations."""
    tables = {model._meta.db_table for model in present.values()} | {"django_migrations"}
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.cursor() as cursor:
        for table in sorted(tables.intersection(connection.introspection.table_names())):
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan=plan)


def _fill(archive: ZipFile, manifest: Manifest) -> None:
    models = schema.models_after(manifest.migrations)
    tables = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    # On PostgreSQL this also defers the keys that the migrations have just made immediate.
    connection.check_constraints()
    for label, table in manifest.tables.items():
        rows = _rows(archive, label, table, models[label])
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            models[label]._base_manager.bulk_create(batch)
        if models[label]._base_manager.count() != table.rows:
            raise ValueError(f"{label} should have {table.rows} rows")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _rows(archive: ZipFile, label: str, table: Table, model: Any) -> Iterator[Any]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        field.auto_now = field.auto_now_add = False
    with archive.open(f"{label}.jsonl") as part:
        for line in part:
            values = zip(table.columns, msgspec.json.decode(line), strict=True)
            yield model(**{name: fields[name].to_python(value) for name, value in values})
