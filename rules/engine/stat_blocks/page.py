"""A pasted text with its formatting removed and its line numbers kept."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate
from typing import IO

from rules.engine.errors import RuleError
from rules.engine.stat_blocks.errors import StatBlockError as StatBlockError
from rules.engine.stat_blocks.tables import spell_out_tables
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


def plain_line(line: str) -> str:
    """A line without its bullets, bold marks and runs of spaces."""
    return _LEAD.sub("", " ".join(line.translate(_PLAIN).split()))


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
        self.lines = spell_out_tables([plain_line(line) for line in printed])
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


def decode_file(file: IO[bytes]) -> Decoded:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RuleError(f"The file is too long: the most is {MAX_BYTES:,} bytes.")
    return decode(data)
