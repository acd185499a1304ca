"""Reads a draft as an adventure, with its pictures."""

from collections.abc import Mapping
from io import BytesIO
from itertools import count
from pathlib import PurePosixPath

from django.utils.text import slugify

from haven.adventures.models import Draft, DraftPicture, Edition
from haven.adventures.services import files
from haven.adventures.services.editions import with_pictures
from haven.adventures.services.files import Manuscript
from haven.adventures.services.tables import tables_for
from rules.engine.adventures.book import Book, Head
from rules.engine.adventures.checks.warnings import checked
from rules.engine.adventures.parsing.context import Picture
from rules.engine.adventures.parsing.header import take_header
from rules.engine.adventures.parsing.parser import read_book
from rules.engine.adventures.parsing.source import Part
from rules.engine.adventures.writing.outline import Outline
from rules.engine.errors import RuleError
from rules.services.pictures import Jpeg, key_of


def book_of(draft: Draft) -> Book:
    """The draft with its problems. No picture's data is loaded."""
    return _read(draft, draft.text, {})


def manuscript_of(draft: Draft, more: str = "") -> Manuscript:
    """The draft, with any `more` text below it, and the pictures that it shows."""
    used: dict[str, DraftPicture] = {}
    book = _read(draft, draft.text + more, used)
    pictures = {path: Jpeg(bytes(row.data), row.width, row.height, 0) for path, row in used.items()}
    return Manuscript(draft.text + more, book, pictures, book.notes)


def _read(draft: Draft, text: str, used: dict[str, DraftPicture]) -> Book:
    rows = {row.path: row for row in draft.pictures.defer("data")}

    def find(typed: str) -> Picture | None:
        if (row := rows.get(files.picture_path(typed))) is None:
            return None
        used[row.path] = row
        return Picture(files.picture_url(row.key), row.width, row.height)

    return checked(read_book(text, tables_for(draft.adventure.table), find))


def add_picture(draft: Draft, name: str, upload: bytes) -> str:
    """Store a picture under a name that no other has, and return that."""
    jpeg, stem = files.page_sized(upload), slugify(PurePosixPath(name).stem)[:40] or "picture"
    keys = dict(draft.pictures.values_list("path", "key"))
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.jpg" for number in count(1))
    path = next(each for each in names if keys.get(each) in (None, key_of(jpeg.data)))
    store_pictures(draft, {path: jpeg})
    return path


def store_pictures(draft: Draft, pictures: Mapping[str, Jpeg]) -> None:
    """Past the limit, pictures that the text does not name make room."""
    draft.pictures.filter(path__in=pictures).delete()
    if draft.pictures.count() + len(pictures) > files.MAX_PICTURES:
        shown = manuscript_of(draft).pictures
        if len(shown) + len(pictures) > files.MAX_PICTURES:
            raise RuleError(f"An adventure has at most {files.MAX_PICTURES} pictures.")
        draft.pictures.exclude(path__in=shown).delete()
    for path, (data, width, height, _) in pictures.items():
        draft.pictures.create(path=path, key=key_of(data), data=data, width=width, height=height)


def copy_pictures(edition: Edition, draft: Draft) -> None:
    # Imported here, so that workers that never need it save the memory.
    from PIL import Image

    for picture in edition.pictures.order_by("pk"):
        data = bytes(picture.data)
        store_pictures(draft, {picture.path: Jpeg(data, *Image.open(BytesIO(data)).size, 0)})


def as_file(draft: Draft, text: str | None = None, extension: str = "md") -> tuple[bytes, str]:
    """The draft or another text of it, whatever its errors, with all of its pictures."""
    pictures = {each.path: bytes(each.data) for each in draft.pictures.order_by("pk")}
    return with_pictures(draft.title, draft.text if text is None else text, extension, pictures)


def head_of(outline: Outline) -> Head:
    """The draft's settings, without reading its sections. One that is wrong has its default."""
    lines = outline.pieces[0].text.split("\n")
    opening = Part("", 0, lines, list(range(1, len(lines) + 1)))
    return take_header(opening, lambda line, message: None)[0]
