"""Takes the text layer of a PDF, page by page."""

import re
from collections.abc import Iterator
from contextlib import closing

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.numbered.document import Document, from_text
from rules.engine.adventures.parsing.source import MAX_CHARACTERS, require_within_limits
from rules.engine.words import counted, some_of

MAX_PAGES = 3000
LEAST_LETTERS = 10
"""A page with a picture and fewer letters than this has no text to speak of."""
_TEX_LETTERS = {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—"}
_TEX_LETTERS |= {0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}


def read_pdf(data: bytes) -> Document:
    # Imported here, so that workers that never need it save the memory.
    import pypdfium2

    try:
        pages = list(_pages(data))
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise AdventureError("The PDF has a password. Save a copy without one.") from error
        raise AdventureError("The PDF is damaged or cut off.") from error
    text = "\f".join(words for words, _ in pages)
    require_within_limits(text, "\n")
    bare = [number for number, (words, _) in enumerate(pages, 1) if _lacks_text(words)]
    if len(bare) == len(pages):
        raise AdventureError("The PDF has no text, as a scan has none. Run it through OCR first.")
    document = from_text(text)
    if scans := [str(number) for number in bare if pages[number - 1][1]]:
        document.notes.append(f"Left out, as pages with a picture and no text: {some_of(scans)}.")
    if pictures := sum(count for words, count in pages if not _lacks_text(words)):
        document.notes.append(f"Left out: {counted(pictures, 'picture')} among the text.")
    return document


def _pages(data: bytes) -> Iterator[tuple[str, int]]:
    """Each page's text, and how many pictures it has."""
    import pypdfium2

    size = 0
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise AdventureError(f"A PDF can have at most {MAX_PAGES:,} pages.")
        for page in pdf:
            # PDFium joins a hyphenated word to the next line, even if that is the page's number.
            words = re.sub(r"[\x02\ufffe](?=[0-9])", "-\n", page.get_textpage().get_text_range())
            words = re.sub(r"[\x02\ufffe\xad\f]", "", words)
            words = with_tex_letters(words)
            yield words, sum(1 for _ in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            page.close()
            if (size := size + len(words)) > MAX_CHARACTERS:
                return


def with_tex_letters(words: str) -> str:
    """A bitmap font from LaTeX names no letters, so these come out as control characters."""
    return words.translate(_TEX_LETTERS)


def _lacks_text(words: str) -> bool:
    return sum(map(str.isalpha, words)) < LEAST_LETTERS
