"""Cuts a draft at its headings. Unlike the parser, this takes any text and loses none of it."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from rules.engine.adventures.parsing.section_names import read_heading
from rules.engine.adventures.parsing.source import HEADING
from rules.engine.errors import RuleError

OPENING = "-"
"""The address of the text above the first section. No section can have that name."""


class Piece(NamedTuple):
    """The opening, or a heading with the text below it."""

    address: str
    """The section's name. A second section of one name is `name~2`."""
    title: str
    line: int
    text: str
    """Without the empty lines at its end."""

    @property
    def heading(self) -> str:
        return "" if self.address == OPENING else self.text.partition("\n")[0]

    @property
    def heading_words(self) -> str:
        return self.heading.strip("# \t")

    @property
    def body(self) -> str:
        return self.text if self.address == OPENING else self.text.partition("\n")[2]

    @property
    def stamp(self) -> str:
        """A short hash, by which an editor says what text it was shown."""
        return blake2b(self.text.encode(errors="replace"), digest_size=6).hexdigest()


class Outline:
    def __init__(self, text: str) -> None:
        lines = re.split(r"\r\n?|\n", text)
        starts = [index for index, line in enumerate(lines) if HEADING.fullmatch(line)]
        ends, seen = [*starts, len(lines)], Counter[str]()
        self.pieces = [
            Piece(OPENING, "Title and settings", 1, "\n".join(lines[: ends[0]]).rstrip())
        ]
        for start, end in zip(starts, ends[1:], strict=True):
            name, title = _named(lines[start])
            seen[name] += 1
            address = name if seen[name] == 1 else f"{name}~{seen[name]}"
            self.pieces.append(
                Piece(address, title, start + 1, "\n".join(lines[start:end]).rstrip())
            )

    @property
    def sections(self) -> list[Piece]:
        return self.pieces[1:]

    @cached_property
    def by_address(self) -> dict[str, Piece]:
        return {piece.address: piece for piece in self.pieces}

    @property
    def text(self) -> str:
        return joined(piece.text for piece in self.pieces)

    def piece_at(self, line: int) -> Piece:
        return self.pieces[max(0, bisect(self.pieces, line, key=lambda piece: piece.line) - 1)]


def joined(texts: Iterable[str]) -> str:
    """Pieces as one text, with an empty line between each two."""
    return "\n\n".join(text.rstrip() for text in texts if text) + "\n"


def _named(line: str) -> tuple[str, str]:
    typed = re.sub(r"<!--.*?(?:-->|\Z)", "", line).strip("# \t")
    try:
        return read_heading(typed)
    except RuleError:
        return "unnamed", typed[:80] or "Unnamed"
