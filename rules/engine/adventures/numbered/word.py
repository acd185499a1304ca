"""Takes the text and pictures of a Word file."""

from io import BytesIO
from typing import Any
from zipfile import ZipFile

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.numbered.document import Document
from rules.engine.adventures.numbered.html import from_html
from rules.engine.adventures.numbered.word_numbers import with_numbers_typed
from rules.engine.words import counted

MAX_UNPACKED = 80_000_000
MAX_TAGS = 600_000
"""Mammoth holds the whole document in memory as a tree."""
_BULLETS = "p:unordered-list(1) => ul > li:fresh"
_ENDINGS = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp"}


def read_word(data: bytes) -> Document:
    # Imported here, so that workers that never need it save the memory.
    import mammoth

    pictures: dict[str, bytes] = {}
    others: list[str] = []

    def keep(image: Any) -> list[Any]:
        if image.content_type not in _ENDINGS:
            others.append(image.content_type)
            return []
        name = f"picture-{len(pictures) + 1}.{_ENDINGS[image.content_type]}"
        with image.open() as file:
            pictures[name] = file.read()
        return [mammoth.html.element("img", {"src": name, "alt": image.alt_text or ""})]

    try:
        _require_within_limits(data)
        result = mammoth.convert_to_html(
            BytesIO(with_numbers_typed(data)),
            convert_image=keep,
            style_map=_BULLETS,
            include_default_style_map=False,
            include_embedded_style_map=False,
        )
    except AdventureError:
        raise
    except Exception as error:  # Mammoth has no error of its own.
        raise AdventureError("The Word file is damaged or cut off.") from error
    document = from_html(result.value)
    document.pictures = pictures
    if others:
        document.notes.append(f"Left out: {counted(len(others), 'drawing')} that only Word shows.")
    if any("oMath" in message.message for message in result.messages):
        document.notes.append("Left out: the equations.")
    return document


def _require_within_limits(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        is_too_large = sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED
        parts = (name for name in archive.namelist() if name.endswith((".xml", ".rels")))
        if is_too_large or sum(archive.read(name).count(b"<") for name in parts) > MAX_TAGS:
            raise AdventureError("The Word file holds too much. Save it as plain text.")
