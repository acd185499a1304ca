"""Writes the whole database to a backup file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone

from haven.backups import schema
from haven.backups.schema import BackupError


def write_backup(path: Path) -> int:
    """Write a backup, and return its number of rows.

    The file appears complete or not at all, and only its owner can read it.
    """
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".haven-") as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                rows = _write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return rows


def keep_safety_copy(occasion: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot keep a backup in {folder}: {error.strerror}.") from error
    path = folder / f"before-{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    write_backup(path)
    return path


def _write(file: IO[bytes]) -> int:
    with _one_moment(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        migrations, tables, total = schema.own_migrations(), {}, 0
        if not migrations:
            raise BackupError("There is nothing to back up: Haven has not run with this database.")
        for label, model in schema.models_after(migrations).items():
            columns, count = schema.columns_of(model), 0
            rows = model._base_manager.order_by("pk").values_list(*columns)
            with archive.open(f"{label}.jsonl", "w", force_zip64=True) as part:
                if label not in schema.PASSING:
                    for row in rows.iterator(chunk_size=500):
                        part.write(msgspec.json.encode(row) + b"\n")
                        count += 1
            tables[label], total = {"columns": columns, "rows": count}, total + count
        manifest = {
            "format": schema.FORMAT,
            "version": schema.VERSION,
            "haven": version("haven"),
            "made_at": timezone.now(),
            "migrations": migrations,
            "tables": tables,
        }
        archive.writestr(schema.MANIFEST, msgspec.json.encode(manifest))
    return total


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction in which all reads see one snapshot. `atomic` would block SQLite's writers."""
    reading = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {reading}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
