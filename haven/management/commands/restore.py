"""The `haven restore` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from haven.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Read a backup into the database. Stop Haven's servers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data that is there"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> str:
        kept = restore_backup(file, overwrite=overwrite)
        return f"Restored {file}." + (f" What was here before is in {kept}." if kept else "")
