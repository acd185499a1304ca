"""The `adventure` command, which checks an adventure's file."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandParser

from haven.adventures.services.files import read_path
from haven.adventures.services.tables import packaged_tables
from rules.engine.adventures.book import Book, Head, Problem, ProblemKind
from rules.engine.errors import RuleError
from rules.engine.words import counted


class Command(BaseCommand):
    help = "Work with an adventure's file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        commands = parser.add_subparsers(dest="command", required=True)
        check = commands.add_parser("check", help="list its problems, and exit with 1 on an error")
        check.add_argument("file", type=Path)
        check.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        book = _read(file)
        if options["json"]:
            self.stdout.write(json.dumps(msgspec.to_builtins(book.as_data())))
        else:
            self.stdout.write("\n".join(_in_words(book)))
        if any(problem.kind.is_error for problem in book.problems):
            sys.exit(1)


def _read(file: Path) -> Book:
    try:
        manuscript = read_path(file, packaged_tables)
    except RuleError as error:
        return Book(head=Head(), problems=(Problem(ProblemKind.SYNTAX, "", 1, str(error)),))
    return msgspec.structs.replace(manuscript.book, notes=manuscript.notes)


def _in_words(book: Book) -> list[str]:
    lines = [f"{problem} ({problem.kind})" for problem in book.problems]
    errors = sum(problem.kind.is_error for problem in book.problems)
    counts = ((len(book.sections), "section"), (errors, "error"), (len(lines) - errors, "warning"))
    total = ", ".join(counted(*each) for each in counts)
    return [*lines, *book.notes, f"{book.head.title or 'The file'}: {total}."]
