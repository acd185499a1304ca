"""Cuts a text into its opening and its sections, keeping the line numbers."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.adventures.book import AdventureError
from rules.engine.errors import RuleError

MAX_CHARACTERS = 4_000_000
MAX_MARKS = 500_000
MARKS = "\n[*_`|@&<>\\"
"""The characters that take far longer to read than a letter does."""
MAX_SECTIONS = 5_000
MAX_SECTION_CHARACTERS = 50_000

HEADING = re.compile(r" {0,3}#{2,3}(?!#)\s*(\S.*)")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_PLAIN = str.maketrans(dict.fromkeys("\0\ufeff\u200b\x1a", "") | dict.fromkeys("\f\v", " "))


class LineError(RuleError):
    """A fault on a line that is known. Any other `RuleError` gets the line that was being read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@dataclass
class Part:
    """A section's heading and the lines under it. The opening has no heading, and is on line 0."""

    heading: str
    line: int
    lines: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """The number in the file of each line. A line that is only a comment is left out."""
    fenced: set[int] = field(default_factory=set)
    """The numbers of the lines that are inside a fenced block."""

    def open_lines(self) -> Iterator[tuple[int, str]]:
        """The lines outside fenced blocks, each with its index."""
        return (each for each in enumerate(self.lines) if self.numbers[each[0]] not in self.fenced)

    def number_of(self, index: int) -> int:
        return self.numbers[index] if index < len(self.numbers) else self.line

    def leave_out(self, indexes: set[int]) -> None:
        self.lines = [text for at, text in enumerate(self.lines) if at not in indexes]
        self.numbers = [number for at, number in enumerate(self.numbers) if at not in indexes]


def require_within_limits(text: str, marks: str = MARKS) -> None:
    if len(text) > MAX_CHARACTERS:
        raise AdventureError(
            f"That is {len(text):,} characters, and an adventure has at most {MAX_CHARACTERS:,}."
        )
    if sum(map(text.count, marks)) > MAX_MARKS:
        raise AdventureError(
            f"An adventure has at most {MAX_MARKS:,} line ends and marks such as *, [ and @."
        )


def split_parts(text: str) -> list[Part]:
    """The opening, and then each section. Raises if the text is past a limit or is cut off."""
    require_within_limits(text)
    parts, fence, opened_at, size = [Part("", 0)], "", 0, 0
    for number, line in _lines_without_comments(_cleaned(text)):
        if not fence and (heading := HEADING.fullmatch(line)):
            if len(parts) > MAX_SECTIONS:
                raise LineError(number, f"An adventure has at most {MAX_SECTIONS:,} sections.")
            parts.append(Part(heading[1].rstrip("# \t") or heading[1], number))
            size = len(line)
            continue
        part, size = parts[-1], size + len(line) + 1
        if size > MAX_SECTION_CHARACTERS:
            raise LineError(max(1, part.line), _too_long(part))
        if fence:
            part.fenced.add(number)
            fence = "" if line.strip().startswith(fence) else fence
        elif opening := _FENCE.match(line):
            fence, opened_at = opening[1], number
        part.lines.append(line)
        part.numbers.append(number)
    if fence:
        raise LineError(opened_at, f"This block is never closed. End it with a line of {fence}.")
    return parts


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """The words of each comment, with the number of its first line."""
    text, line, done = _cleaned(text), 1, 0
    for comment in _COMMENT.finditer(text):
        line, done = line + text.count("\n", done, comment.start()), comment.start()
        yield line, " ".join(comment[0].removeprefix("<!--").removesuffix("-->").split())


def _cleaned(text: str) -> str:
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text)).translate(_PLAIN)


def _lines_without_comments(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, but for those that hold nothing but a comment."""

    def marks(comment: re.Match[str]) -> str:
        if not comment[1]:
            line = text.count("\n", 0, comment.start()) + 1
            raise LineError(line, "This comment is never closed. End it with -->.")
        return "\0" + "\n\0" * comment[0].count("\n")

    for number, line in enumerate(_COMMENT.sub(marks, text).split("\n"), start=1):
        bare = line.replace("\0", "")
        if bare.strip() or bare == line:
            yield number, bare


def _too_long(part: Part) -> str:
    most = f"{MAX_SECTION_CHARACTERS:,} characters"
    if part.heading:
        return f"A section has at most {most}. Split this one."
    return f"No section begins within {most}. Start each with a heading such as “## 1”."
