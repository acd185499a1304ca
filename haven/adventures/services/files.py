"""Reads an adventure from a file, or from a zip of one with its pictures."""

import posixpath
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from haven.adventures.services.formats import ZIP, convert
from rules.engine.adventures.book import AdventureError, Book
from rules.engine.adventures.checks.warnings import checked
from rules.engine.adventures.parsing.context import Picture
from rules.engine.adventures.parsing.parser import FindTables, read_book
from rules.engine.errors import RuleError
from rules.engine.words import folded, listed, shortened
from rules.services.pictures import Jpeg, key_of, make_jpeg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20_000_000
MAX_ZIP_FILES = 2_000
MAX_PICTURES = 200
MAX_PICTURE_BYTES = 60_000_000
MAX_PICTURE_PIXELS = 250_000_000
"""The last three are for all of an adventure's pictures together."""
PICTURE_SIDE = 1100
TEXT_ENDINGS = (".md", ".markdown", ".twee", ".tw", ".html", ".htm", ".docx", ".pdf", ".txt")
"""In a zip with several kinds, the text is of the kind that comes first here."""

ReadFile = Callable[[str], bytes | None]
"""Given a path from the text's folder, returns that file, or None if there is none."""


@dataclass
class Manuscript:
    """An adventure that has been read, and not yet stored."""

    source: str
    book: Book
    pictures: dict[str, Jpeg] = field(default_factory=dict)
    """By their paths in the text, in order of appearance."""
    notes: tuple[str, ...] = ()


def read_upload(data: bytes, find_tables: FindTables) -> Manuscript:
    """Read a file that has nothing beside it. Raises `RuleError` if it holds no text."""
    return _read_file(data, lambda path: None, find_tables)


def read_path(path: Path, find_tables: FindTables) -> Manuscript:
    """Read a file, and the pictures that it names in its folder."""

    def beside(name: str) -> bytes | None:
        other = path.parent / name
        return _read_up_to_limit(other) if other.is_file() else None

    try:
        return _read_file(_read_up_to_limit(path), beside, find_tables)
    except OSError as error:
        raise AdventureError(f"Cannot read {path}: {error.strerror}.") from error


def _read_up_to_limit(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _read_file(data: bytes, beside: ReadFile, find_tables: FindTables) -> Manuscript:
    if len(data) > MAX_BYTES:
        raise AdventureError(f"The file is too large: the most is {MAX_BYTES // 10**6} MB.")
    if data.startswith(ZIP) and not (archive := _Archive(data)).is_word:
        data, beside = archive.read_text(), archive.beside_text
    converted = convert(data)
    pictures = _Pictures(lambda path: converted.pictures.get(path) or beside(path))
    book = checked(read_book(converted.source, find_tables, pictures.find))
    return Manuscript(converted.source, book, pictures.found, (*converted.notes, *book.notes))


class _Archive:
    def __init__(self, data: bytes) -> None:
        with _zip_faults():
            self.zip = ZipFile(BytesIO(data))
        if len(self.zip.infolist()) > MAX_ZIP_FILES:
            raise AdventureError(f"The zip has more than {MAX_ZIP_FILES:,} files.")
        self.files = {
            folded(info.filename.replace("\\", "/")): info
            for info in self.zip.infolist()
            if not (info.is_dir() or posixpath.basename(info.filename).startswith("."))
        }
        self.is_word, self.folder = "[content_types].xml" in self.files, ""
        if self.is_word and not any(name.startswith("word/") for name in self.files):
            raise AdventureError("That Office file is not a Word document.")

    def read_text(self) -> bytes:
        name = self._text_name()
        self.folder = posixpath.dirname(name)
        return self._read(self.files[name])

    def beside_text(self, path: str) -> bytes | None:
        info = self.files.get(posixpath.normpath(posixpath.join(self.folder, folded(path))))
        return self._read(info) if info else None

    def _text_name(self) -> str:
        texts = [name for name in self.files if name.endswith(TEXT_ENDINGS)]
        asides = ("readme", "licen", "changelog")
        texts = [name for name in texts if not posixpath.basename(name).startswith(asides)] or texts
        if not texts:
            raise AdventureError("The zip has no text: .md, .twee, .html, .docx, .pdf or .txt.")
        first = next(end for end in TEXT_ENDINGS if any(name.endswith(end) for name in texts))
        texts = [name for name in texts if name.endswith(first)]
        if len(texts) > 1:
            names = shortened(listed(self.files[name].filename for name in texts), 200)
            raise AdventureError(f"The zip has several texts, and must have one: {names}.")
        return texts[0]

    def _read(self, info: ZipInfo) -> bytes:
        # Other methods unpack a whole block at once, however little is asked for.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or info.flag_bits & 1:
            raise AdventureError("The zip has a password or an unusual method. Make a plain one.")
        with _zip_faults(), self.zip.open(info) as file:
            return file.read(MAX_BYTES + 1)


@contextmanager
def _zip_faults() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise AdventureError("The zip is damaged or cut off.") from error


class _Pictures:
    """Converts each picture when the text first names it."""

    def __init__(self, beside: ReadFile) -> None:
        self.beside = beside
        self.found: dict[str, Jpeg] = {}
        self.tried = self.bytes = self.pixels = 0

    def find(self, typed: str) -> Picture | None:
        path = picture_path(typed)
        if path.startswith(("/", "..")):
            return None
        if path not in self.found:
            self._require_room()
            if (data := self.beside(path)) is None:
                return None
            self.found[path] = self._convert(path, data)
        jpeg = self.found[path]
        return Picture(picture_url(key_of(jpeg.data)), jpeg.width, jpeg.height)

    def _require_room(self) -> None:
        if self.tried >= MAX_PICTURES:
            raise RuleError(f"An adventure has at most {MAX_PICTURES} pictures.")
        if self.bytes > MAX_PICTURE_BYTES or self.pixels > MAX_PICTURE_PIXELS:
            raise RuleError("The pictures up to here are too large together. Use smaller copies.")

    def _convert(self, path: str, data: bytes) -> Jpeg:
        self.tried, self.bytes = self.tried + 1, self.bytes + len(data)
        try:
            jpeg = page_sized(data)
        except RuleError as error:
            raise RuleError(f"{shortened(path, 80)}: {error}") from error
        self.pixels += jpeg.decoded_pixels
        return jpeg


def picture_path(typed: str) -> str:
    return posixpath.normpath(typed.replace("\\", "/"))


def picture_url(key: str) -> str:
    return f"pictures/{key}.jpg"


def page_sized(upload: bytes) -> Jpeg:
    return make_jpeg(upload, PICTURE_SIDE, _within_page)


def _within_page(picture: "Image") -> "Image":
    picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    return picture
