"""Turns a file in any of the formats that Haven imports into an adventure's Markdown."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from haven.server.processes import UnfinishedError, run_apart
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.numbered.document import Document, from_text
from rules.engine.adventures.numbered.html import from_html
from rules.engine.adventures.numbered.importing import as_adventure as numbered_as_adventure
from rules.engine.adventures.numbered.pdf import read_pdf
from rules.engine.adventures.numbered.word import read_word
from rules.engine.adventures.parsing.source import HEADING, require_within_limits
from rules.engine.adventures.twine.importing import as_adventure as twine_as_adventure
from rules.engine.adventures.twine.story import is_html, read_story
from rules.engine.text import decode

MAX_TEXT_BYTES = 12_000_000
READING_SECONDS = 60
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "That is an old Word file, or has a password. Save it as a plain .docx.",
    b"{\\rtf": "That is an RTF file. Save it as .docx or as plain text.",
}


@dataclass
class Converted:
    source: str
    notes: list[str]
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that were inside the file."""


def convert(data: bytes) -> Converted:
    """The file's content decides its format. A zip that gets here is a Word file."""
    if b"%PDF-" in data[:20]:
        return _numbered(_read_apart(read_pdf, data))
    if data.startswith(ZIP):
        return _numbered(_read_apart(read_word, data))
    for opening, advice in _UNREAD.items():
        if data.startswith(opening):
            raise AdventureError(advice)
    if len(data) > MAX_TEXT_BYTES:
        raise AdventureError(f"The text is too long: the most is {MAX_TEXT_BYTES // 10**6} MB.")
    text, notes = decode(data)
    converted = _from_text(text)
    converted.notes[:0] = notes
    return converted


def _from_text(text: str) -> Converted:
    if story := read_story(text):
        return Converted(*twine_as_adventure(story))
    if is_html(text):
        return _numbered(from_html(text))
    require_within_limits(text)
    headings = sum(bool(HEADING.fullmatch(line)) for line in re.split(r"[\r\n]", text))
    if not headings:
        return _numbered(from_text(text))
    if not re.search(r"(?m)^ {0,3}#[^#]", text):
        # With no title either, a stray line such as `### RULES ###` is the likelier reading.
        with suppress(AdventureError):
            if (numbered := _numbered(from_text(text))).source.count("\n## ") > headings:
                return numbered
    return Converted(text, [])


def _numbered(document: Document) -> Converted:
    return Converted(*numbered_as_adventure(document), document.pictures)


def _read_apart(read: Callable[[bytes], Document], data: bytes) -> Document:
    """Read a file in a process of its own, where it can neither slow the site nor crash it."""
    try:
        return run_apart(read, (data,), READING_SECONDS)
    except UnfinishedError as error:
        raise AdventureError("Haven could not finish reading it. Save it as plain text.") from error
