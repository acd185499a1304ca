"""What the readers of a book's lines share: its names, and the problems found so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from rules.engine.adventures.book import Head, Problem, ProblemKind
from rules.engine.adventures.parsing.foes import Foes
from rules.engine.adventures.parsing.names import Tables
from rules.engine.adventures.parsing.section_names import SectionNames, name_of
from rules.engine.adventures.parsing.source import LineError
from rules.engine.adventures.parsing.things import Things
from rules.engine.errors import RuleError
from rules.engine.words import NAME_LENGTH, shortened

MAX_ERRORS = 100
MAX_NOTES = 50
MAX_GUESSES = 20
"""The dead links for which the nearest name is looked for, which takes a pass over all names."""


class Picture(NamedTuple):
    url: str
    width: int
    height: int


FindPicture = Callable[[str], Picture | None]


class TooManyErrorsError(Exception):
    pass


class Findings:
    """The problems and notes of one book, and the place that is being read."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self.section, self.line, self._errors = "", 1, 0

    def add(self, kind: ProblemKind, line: int, message: str) -> None:
        self.problems.append(Problem(kind, self.section, line, message))
        self._errors += kind != ProblemKind.DEAD_LINK
        if self._errors == MAX_ERRORS:
            raise TooManyErrorsError

    def fault(self, line: int, message: str) -> None:
        self.add(ProblemKind.SYNTAX, line, message)

    def note(self, message: str) -> None:
        if len(self.notes) < MAX_NOTES:
            self.notes.append(f"Line {self.line}: {message}")

    @contextmanager
    def reading(self, line: int) -> Iterator[None]:
        """Read a line. A `RuleError` becomes its problem, and the rest of the book is read on."""
        self.line = line
        try:
            yield
        except RuleError as error:
            self.fault(error.line if isinstance(error, LineError) else self.line, str(error))


class Context:
    def __init__(
        self,
        head: Head,
        sections: SectionNames,
        tables: Tables,
        find_picture: FindPicture,
        findings: Findings,
    ) -> None:
        self.head, self.sections, self.findings = head, sections, findings
        self.things, self.foes = Things(head.game, tables.goods), Foes(head, tables)
        self.find_picture = find_picture
        self.watched: set[str] = set()
        """The sections that a `visited` names."""
        self.asked_for: dict[str, int] = {}
        """The codewords that conditions name, each with its first line."""
        self.described: dict[tuple[bool, str], int] = {}
        """The line of each handout or person, by whether it is a handout and its folded name."""
        self.has_directives = False

    def link(self, typed: str) -> tuple[str, bool]:
        """The name of the section that a link means, and whether it is missing."""
        if name := self.sections.find(typed):
            return name, False
        name = name_of(typed)[:NAME_LENGTH]
        if not name:
            raise RuleError("A link needs a section's name, like #cellar.")
        may_guess = len(self.findings.problems) < MAX_GUESSES and not name.isdecimal()
        near = get_close_matches(name, self.sections.names, n=1) if may_guess else []
        advice = f" Did you mean #{near[0]}?" if near else ""
        message = f"There is no section #{shortened(name)}.{advice}"
        self.findings.add(ProblemKind.DEAD_LINK, self.findings.line, message)
        return name, True

    def note_unread(self) -> None:
        for note in self.foes.unread:
            self.findings.note(note)
        self.foes.unread.clear()
