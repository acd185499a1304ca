"""Writes an adventure as Markdown, as Twee, or as a booklet in PDF or EPUB."""

from pathlib import Path
from threading import Lock

from haven.adventures.services.booklet_epub import epub_of
from haven.adventures.services.booklet_pdf import booklet_document
from haven.adventures.services.files import Manuscript, picture_url
from haven.adventures.services.tables import packaged_tables
from haven.pdf import Document, Illustration, typeset_booklet
from haven.server.processes import UnfinishedError, run_apart
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.parsing.magebook import fixed_sections
from rules.engine.adventures.parsing.parser import read_book
from rules.engine.adventures.printing.booklet import make_booklet
from rules.engine.adventures.printing.numbering import number_sections
from rules.engine.adventures.twine.exporting import twee_of
from rules.engine.adventures.writing.renaming import renumbered_text, require_same_links
from rules.engine.words import listed
from rules.services.pictures import key_of

TEXT_KINDS = ("md", "twee")
KINDS = (*TEXT_KINDS, "pdf", "epub")
TYPESETTING_SECONDS, WAITING_SECONDS = 120, 2
_typesetting = Lock()


def export(manuscript: Manuscript, kind: str, seed: str | None = None, paper: str = "a5") -> bytes:
    """With a seed, the sections are shuffled, and get the same numbers in each kind of file."""
    source, book = manuscript.source, manuscript.book
    book.require_playable()
    fixed = fixed_sections(source)
    if kind in TEXT_KINDS:
        if seed is not None:
            numbers = number_sections(book, seed, fixed).numbers
            source = renumbered_text(source, book, numbers)
            book = read_book(source, packaged_tables)
            require_same_links(manuscript.book, book, numbers)
        return (source if kind == "md" else twee_of(source, book)).encode()
    booklet = make_booklet(book, seed, fixed)
    pictures = {picture_url(key_of(jpeg.data)): jpeg for jpeg in manuscript.pictures.values()}
    if kind == "epub":
        return epub_of(booklet, {address: jpeg.data for address, jpeg in pictures.items()})
    drawn = {address: Illustration(*jpeg[:3]) for address, jpeg in pictures.items()}
    return typeset_apart(book.head.title, booklet_document(booklet, drawn), paper)


def typeset_apart(title: str, document: Document, paper: str) -> bytes:
    """In a process of its own, so that the memory is given back, and no sheet's PDF has to wait."""
    if not _typesetting.acquire(timeout=WAITING_SECONDS):
        raise AdventureError("Another booklet is being made. Try again in a minute.")
    try:
        return run_apart(typeset_booklet, (title, [document], paper), TYPESETTING_SECONDS)
    except UnfinishedError as error:
        raise AdventureError("Haven could not finish the PDF. Try an EPUB.") from error
    finally:
        _typesetting.release()


def write_path(manuscript: Manuscript, path: Path, seed: str | None, paper: str) -> None:
    """Write the file. Beside a text go those of its pictures that are not there already."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in KINDS:
        endings = listed((f".{each}" for each in KINDS), "or")
        raise AdventureError(f"End the new file's name with {endings}.")
    data = export(manuscript, kind, seed, paper)
    try:
        path.write_bytes(data)
        for name, picture in manuscript.pictures.items() if kind in TEXT_KINDS else ():
            if not (other := path.parent / name).exists():
                other.parent.mkdir(parents=True, exist_ok=True)
                other.write_bytes(picture.data)
    except OSError as error:
        raise AdventureError(f"Cannot write {error.filename or path}: {error.strerror}.") from error
