"""Typesets documents with typst. Their text goes in as JSON, so none of it is ever markup."""

import json
import re
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any

from django.conf import settings

from rules.engine.errors import RuleError
from rules.services.pictures import data_url

PAPERS = {"a4": "a4", "letter": "us-letter"}
BOOKLET_PAPERS = {"a5": "a5"} | PAPERS

MAX_SIZE = 600_000
"""In characters. Typesetting takes about 300 bytes of memory for each."""
MAX_BOOKLET_SIZE = 1_500_000
SIZE_OF_A_PIECE = 30
"""What each separate text or line counts for, beside its characters."""
SIZE_OF_A_FACE = 1500

Document = dict[str, Any]
"""A document's data. Its `kind` names the file in `templates/pdf` that lays it out."""

# JSON's escapes for control characters, which no font has. A line break is kept.
_UNPRINTABLE = re.compile(r"(\\\\)|\\(?:u00[01].|[bfr])|[\x7f-\x9f\ufffe\uffff]")
_MISSING = re.compile(r'the text `?"(.+)"`? could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")
_lock = Lock()


@dataclass(frozen=True)
class Face:
    """A portrait, or else an emblem's SVG elements. In a document, `face` in parts.typ draws it."""

    emblem: str
    portrait: bytes | None = None

    def svg(self) -> str:
        drawn = self.emblem
        if self.portrait:
            drawn = f'<image width="48" height="48" href="{data_url(self.portrait)}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">{drawn}</svg>'


@dataclass(frozen=True)
class Illustration:
    jpeg: bytes
    width: int
    height: int

    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        picture = f'<image {size} href="{data_url(self.jpeg)}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'


class TooLongError(Exception):
    def __init__(self) -> None:
        super().__init__("There is more here than Haven can put into one PDF.")


class MissingLetterError(Exception):
    def __init__(self, letter: str) -> None:
        super().__init__(f"No font on this server has the letter “{letter}”.")
        self.letter = letter


def typeset(title: str, documents: list[Document], paper: str, most: int = 0) -> bytes:
    """Make one PDF of the documents, each on a new page. `most` stands in for `MAX_SIZE`."""
    # Imported here, so that workers that never need it save the memory.
    from typst import TypstError

    faces: dict[Face | Illustration, int] = {}

    def encode(value: object) -> object:
        if isinstance(value, Face | Illustration):
            return faces.setdefault(value, len(faces))
        return str(value)

    job = {"title": title, "paper": BOOKLET_PAPERS[paper], "documents": documents}
    text = _UNPRINTABLE.sub(r"\1", json.dumps(job, ensure_ascii=False, default=encode))
    pieces = text.count('",') + text.count("\\n")
    if len(text) + SIZE_OF_A_PIECE * pieces + SIZE_OF_A_FACE * len(faces) > (most or MAX_SIZE):
        raise TooLongError
    inputs = {"job": text, "faces": json.dumps([face.svg() for face in faces])}
    try:
        with _lock:
            # PDF/A refuses a letter that no font has, where plain PDF would draw an empty box.
            pdf: bytes = _compiler().compile(
                sys_inputs=inputs, pdf_standards=["a-2b"], pdf_tags=False
            )
    except TypstError as error:
        if missing := _MISSING.search(error.message):
            raise MissingLetterError(
                _ESCAPE.sub(lambda code: chr(int(code[1], 16)), missing[1])
            ) from error
        raise
    return pdf


def typeset_booklet(title: str, documents: list[Document], paper: str) -> bytes:
    """As `typeset`, for a process of its own: with a higher limit, and raising `RuleError`."""
    try:
        return typeset(title, documents, paper, MAX_BOOKLET_SIZE)
    except (MissingLetterError, TooLongError) as error:
        raise RuleError(f"{error} An EPUB can hold it.") from error


@cache
def _compiler() -> Any:
    """The typst compiler, cached to keep the fonts and parsed layouts between requests."""
    from typst import Compiler, Fonts

    return Compiler(settings.ASSETS_DIR / "templates" / "pdf" / "main.typ", font_paths=Fonts())
