"""A pasted text without its formatting, which still knows its line numbers."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate
from typing import IO

from rules.engine.errors import RuleError
from rules.engine.stat_blocks.tokens import LABEL
from rules.engine.text import Decoded, decode

MAX_LENGTH = 100_000
MAX_BYTES = 4 * MAX_LENGTH

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("*`\ufeff\u200b\u00ad\0\x1a", "")
    | dict.fromkeys("_|\t•·▪◦‣●■►", " ")
    | {"⁄": "/", "’": "'"}
)
_LEAD = re.compile(r"^(?:[#>]+ ?|[-+] (?=[^\W\d]))+")
_LABELS = re.compile(LABEL, re.IGNORECASE)
_CELL = re.compile(r"[0-9][0-9dD+/-]*")


class StatBlockError(RuleError):
    pass


class Page:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise StatBlockError(
                f"That is {len(text):,} characters, and the most is {MAX_LENGTH:,}. "
                "Paste one encounter at a time."
            )
        printed = unicodedata.normalize("NFKC", text).splitlines()
        self._widths = [len(line.rstrip()) for line in printed]
        self._widest = max(self._widths, default=0)
        plain = (" ".join(line.translate(_PLAIN).split()) for line in printed)
        self.lines = _spell_out_tables([_LEAD.sub("", line) for line in plain])
        self.text = "\n".join(self.lines)
        self._starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    def line_at(self, position: int) -> int:
        return bisect_right(self._starts, position)

    def fault(self, position: int, cause: str) -> StatBlockError:
        return StatBlockError(f"Line {self.line_at(position)}: {cause}")

    def wraps_at(self, position: int) -> bool:
        """Whether the line break here is only there because the next word would not fit."""
        line = self.line_at(position) - 1
        word = self.lines[line + 1].partition(" ")[0]
        return bool(word) and self._widths[line] + 1 + len(word) > self._widest


def _spell_out_tables(lines: list[str]) -> list[str]:
    """Under a line of labels alone, `Guard 5 6` becomes `Guard: Skill 5, Stamina 6`."""
    labels: list[str] = []
    for number, line in enumerate(lines):
        words = re.sub(r"[,;:]", " ", line).split()
        if header := _header(" ".join(words)):
            labels, lines[number] = header, ""
        elif labels and line.strip("-=: "):
            name, cells = " ".join(words[: -len(labels)]), words[-len(labels) :]
            if _LABELS.search(line) or not _is_row(line, cells):
                labels = []
            elif len(cells) == len(labels) and all(map(_CELL.fullmatch, cells)):
                stats = (f"{label} {cell}" for label, cell in zip(labels, cells, strict=True))
                lines[number] = f". {name}: {', '.join(stats)}"
            else:
                raise StatBlockError(
                    f"Line {number + 1}: this row needs a number for each of {', '.join(labels)}."
                )
    return lines


def _header(line: str) -> list[str]:
    labels = [match[0] for match in _LABELS.finditer(line)]
    rest = _LABELS.sub("", line).strip().lower()
    return labels if len(labels) > 1 and rest in ("", "name", "foe", "creature", "enemy") else []


def _is_row(line: str, cells: list[str]) -> bool:
    is_prose = re.search(r"\b(?:you|turn to|go to|score|roll)\b|[.!]$", line, re.IGNORECASE)
    return not is_prose and any(map(_CELL.fullmatch, cells))


def text_in(file: IO[bytes]) -> str:
    return decode_file(file).text


def decode_file(file: IO[bytes]) -> Decoded:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RuleError(f"The file is too long: the most is {MAX_BYTES:,} bytes.")
    return decode(data)
