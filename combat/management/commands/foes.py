"""The `foes` command, which shows how a file of stat blocks is read."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.engine.errors import RuleError
from rules.engine.stat_blocks.page import decode_file
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.reading import Reading


class Command(BaseCommand):
    help = "Show how the stat blocks in a text file are read."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        reading = read_file(file)
        if options["json"]:
            return json.dumps(reading.as_data())
        return "\n".join([*reading.in_words(), *reading.notes])


def read_file(path: Path) -> Reading:
    try:
        with path.open("rb") as file:
            return read_stat_blocks(*decode_file(file))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except RuleError as error:
        raise CommandError(error) from error
