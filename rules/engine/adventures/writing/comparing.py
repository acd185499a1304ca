"""What differs between two texts of an adventure, section by section and word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from rules.engine.adventures.writing.outline import Outline

MOST_PAIRS = 250_000
"""Of words or lines, since comparing can take time for each pair."""
CONTEXT = 160


class Run(NamedTuple):
    kind: str
    """`same`, `old` or `new`."""
    text: str


class Difference(NamedTuple):
    address: str
    title: str
    old: str
    new: str

    @property
    def runs(self) -> list[Run]:
        return list(_runs(self.old.splitlines(keepends=True), self.new.splitlines(keepends=True)))


def differences(old: str, new: str) -> list[Difference]:
    before, after = Outline(old).by_address, Outline(new).by_address
    found = []
    for address, piece in (after | before).items():
        texts = [each[address].text if address in each else "" for each in (before, after)]
        if texts[0] != texts[1]:
            found.append(Difference(address, piece.title, *texts))
    return found


def _runs(old: list[str], new: list[str], *, are_words: bool = False) -> Iterator[Run]:
    is_small = len(old) * len(new) <= MOST_PAIRS
    whole = [("whole", 0, len(old), 0, len(new))]
    for tag, i, end_i, j, end_j in (
        SequenceMatcher(None, old, new).get_opcodes() if is_small else whole
    ):
        was, now = "".join(old[i:end_i]), "".join(new[j:end_j])
        if tag == "equal":
            is_long = len(was) > 3 * CONTEXT
            yield Run("same", f"{was[:CONTEXT]} … {was[-CONTEXT:]}" if is_long else was)
        elif tag == "replace" and not are_words:
            yield from _runs(_words(was), _words(now), are_words=True)
        else:
            yield from (run for run in (Run("old", was), Run("new", now)) if run.text)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+ ?|\W", text)
