"""The `haven backup` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from haven.backups.schema import is_backup
from haven.backups.writing import write_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. People can go on playing meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
            raise CommandError(
                f"{file} is not an earlier backup, so it is left alone. Name another."
            )
        return f"Wrote {write_backup(file):,} rows to {file}. Keep it private."
