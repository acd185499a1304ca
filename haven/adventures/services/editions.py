"""Stores an edition for as long as it has a reader, and gives it back as a file."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import PROTECT

from haven.adventures.models import (
    Edition,
    EditionPicture,
    EditionSection,
    Play,
)
from haven.adventures.models.library import EDITION_KEY_LENGTH
from haven.adventures.services.files import Manuscript
from haven.downloads import file_name
from rules.services.pictures import key_of

MAX_PROBLEMS = 200


def remove_unused_editions() -> None:
    """Delete the editions that no adventure or campaign has and nobody has read.

    One that has been read stays, because an undo or a bookmark can lead back into it.
    """
    users = (each.name for each in Edition._meta.related_objects if each.on_delete is PROTECT)
    unused = Edition.objects.filter(found=None, **dict.fromkeys(users))
    unused.exclude(key__in=Play.objects.values("edition")).only("key").delete()


def store_edition(manuscript: Manuscript) -> Edition:
    """Store a manuscript, unless the same one is stored already. Raises if it cannot be played."""
    book = manuscript.book
    book.require_playable()
    keys = {path: key_of(jpeg.data) for path, jpeg in manuscript.pictures.items()}
    whole = msgspec.json.encode(
        [manuscript.source, keys, book.head, book.sections], order="deterministic"
    )
    edition, is_new = Edition.objects.get_or_create(
        key=sha256(whole).hexdigest()[:EDITION_KEY_LENGTH],
        defaults={
            "head": book.head,
            "is_refereed": book.head.is_refereed,
            "introduction": book.introduction,
            "cover": next((key for key in keys.values() if key in book.introduction), ""),
            "source": manuscript.source,
            "problems": book.problems[:MAX_PROBLEMS],
            "notes": manuscript.notes,
        },
    )
    if is_new:
        sections = (
            EditionSection(edition=edition, name=name, section=section)
            for name, section in book.sections.items()
        )
        EditionSection.objects.bulk_create(sections, batch_size=250)
        for path, jpeg in manuscript.pictures.items():
            edition.pictures.create(key=keys[path], path=path, data=jpeg.data)
    return edition


def picture_of(edition_key: str, key: str) -> bytes | None:
    pictures = EditionPicture.objects.filter(edition=edition_key, key=key)
    data = pictures.values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def as_file(edition: Edition) -> tuple[bytes, str]:
    """An edition as a file that can be added again, and that file's extension."""
    pictures = {each.path: bytes(each.data) for each in edition.pictures.order_by("pk")}
    return with_pictures(str(edition), edition.source, "md", pictures)


def with_pictures(
    title: str, text: str, extension: str, pictures: dict[str, bytes]
) -> tuple[bytes, str]:
    if not pictures:
        return text.encode(), extension
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{file_name(title)}.{extension}", text)
        for path, data in pictures.items():
            archive.writestr(path, data)
    return file.getvalue(), "zip"
