"""The `adventure` command, which checks an adventure's file, gives its odds or converts it."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError, CommandParser

from haven.adventures.services.exports import write_path
from haven.adventures.services.files import read_path
from haven.adventures.services.tables import packaged_stock, packaged_tables
from haven.pdf import BOOKLET_PAPERS
from rules.engine.adventures.book import Book, Head, Problem, ProblemKind
from rules.engine.adventures.odds import words
from rules.engine.adventures.odds.balance import Balance
from rules.engine.errors import RuleError
from rules.engine.words import counted


class Command(BaseCommand):
    help = "Work with an adventure's file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        commands = parser.add_subparsers(dest="command", required=True)
        check = commands.add_parser("check", help="list its problems, and exit with 1 on an error")
        odds = commands.add_parser("odds", help="say how often a blind and the best reader win")
        odds.add_argument(
            "--hero",
            default="",
            help="such as 'Skill 10, Life Points 13, Psi 11, Damage 4, Money 20', or 'middling'; "
            "by default, every hero that the dice can make",
        )
        convert = commands.add_parser("convert", help="write it in another format")
        convert.add_argument("file", type=Path)
        convert.add_argument("out", type=Path, help="whose ending says which format")
        convert.add_argument("--shuffle", metavar="SEED", help="renumber the sections, repeatably")
        convert.add_argument("--paper", type=str.lower, choices=BOOKLET_PAPERS, default="a5")
        for each in (check, odds):
            each.add_argument("file", type=Path)
            each.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, command: str, file: Path, **options: Any) -> None:
        if command == "check":
            self._check(_read(file), as_json=options["json"])
        elif command == "odds":
            self._odds(_read(file), options["hero"], as_json=options["json"])
        else:
            self._convert(file, options["out"], options["shuffle"], options["paper"])

    def _convert(self, file: Path, out: Path, seed: str | None, paper: str) -> None:
        try:
            manuscript = read_path(file, packaged_tables)
            write_path(manuscript, out, seed, paper)
        except RuleError as error:
            raise CommandError(error) from error
        self.stdout.write("\n".join([*manuscript.notes, f"Wrote {out}."]))

    def _check(self, book: Book, *, as_json: bool) -> None:
        data = msgspec.to_builtins(book.as_data())
        self.stdout.write(json.dumps(data) if as_json else "\n".join(_in_words(book)))
        if any(problem.kind.is_error for problem in book.problems):
            sys.exit(1)

    def _odds(self, book: Book, hero: str, *, as_json: bool) -> None:
        try:
            balance = Balance(book, packaged_stock(), hero)
        except RuleError as error:
            raise CommandError(error) from error
        blind, best = balance.blind(), balance.best()
        if as_json:
            data = {"blind": words.as_data(blind), "best": words.as_data(best)}
            self.stdout.write(json.dumps(data | {"notes": balance.notes}))
        else:
            lines = words.in_words("The blind reader", blind, is_best=False)
            lines += words.in_words("The best reader", best, is_best=True)
            self.stdout.write("\n".join([*lines, *balance.notes]))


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
