"""What the editor shows beside a text: its preview, its links, the problems and a search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from rules.engine.adventures.book import Book, Problem
from rules.engine.adventures.printing.sections import Target, section_html
from rules.engine.adventures.writing.outline import OPENING, Outline, Piece

MOST_LISTED = 100
AROUND_MATCH = 50


class Spot(NamedTuple):
    """A line of a piece. The heading is its line 0."""

    piece: Piece
    offset: int = 0

    @property
    def query(self) -> str:
        line = {"line": self.offset} if self.offset else {}
        return "?" + urlencode({"section": self.piece.address, **line})


class Match(NamedTuple):
    spot: Spot
    before: str
    words: str
    after: str


@dataclass(frozen=True)
class Beside:
    piece: Piece
    html: str
    links_out: list[Spot]
    missing: list[str]
    """The names that it links to and no section has."""
    links_in: list[Spot]
    own_problems: list[tuple[Problem, Spot]]
    """With any that stop the whole book from being played."""
    other_problems: list[tuple[Problem, Spot]]
    problem_count: int
    notes: tuple[str, ...]
    is_refereed: bool


def spot_at(outline: Outline, line: int) -> Spot:
    piece = outline.piece_at(line)
    return Spot(piece, max(0, line - piece.line))


def beside(book: Book, outline: Outline, piece: Piece) -> Beside:
    def target_of(name: str) -> Target:
        there = outline.by_address.get(name)
        return Target(there.title, Spot(there).query) if there else Target(name)

    def spots(names: list[str]) -> list[Spot]:
        return [Spot(outline.by_address[name]) for name in names if name in outline.by_address]

    def is_near(problem: Problem, spot: Spot) -> bool:
        return spot.piece is piece or problem.kind.stops_play

    section = book.sections.get(piece.address)
    html = section_html(section, book.head, target_of) if section else ""
    links = section.links if section else []
    sources = [name for name, each in book.sections.items() if piece.address in each.links]
    by_level = sorted(book.problems, key=lambda problem: not problem.kind.is_error)
    problems = [(problem, spot_at(outline, problem.line)) for problem in by_level]
    return Beside(
        piece=piece,
        html=book.introduction if piece.address == OPENING else html,
        links_out=spots(links),
        missing=[name for name in links if name not in book.sections],
        links_in=spots(sources[:MOST_LISTED]),
        own_problems=[each for each in problems if is_near(*each)][:MOST_LISTED],
        other_problems=[each for each in problems if not is_near(*each)][:MOST_LISTED],
        problem_count=len(problems),
        notes=book.notes,
        is_refereed=book.head.is_refereed,
    )


def search(outline: Outline, words: str) -> list[Match]:
    """The first lines that have the words, in any letter case."""
    return list(islice(_matches(outline, words), MOST_LISTED))


def _matches(outline: Outline, words: str) -> Iterator[Match]:
    escaped = (re.sub("['’]", "['’]", re.escape(word)) for word in words.split())
    pattern = re.compile(r"\s+".join(escaped), re.IGNORECASE)
    for piece in outline.pieces:
        for found in pattern.finditer(text := piece.text):
            start, end = found.span()
            before, after = (
                text[max(0, start - AROUND_MATCH) : start],
                text[end : end + AROUND_MATCH],
            )
            yield Match(Spot(piece, text.count("\n", 0, start)), before, found[0], after)
