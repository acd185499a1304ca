"""Adds, replaces and removes adventures, and keeps each edition for as long as it has a reader."""

from hashlib import sha256
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import PROTECT, Count, Q, QuerySet

from haven.accounts.models import User
from haven.adventures.models import (
    Adventure,
    Coauthor,
    Edition,
    EditionPicture,
    EditionSection,
    Found,
    Play,
    Sharing,
)
from haven.adventures.models.library import EDITION_KEY_LENGTH
from haven.adventures.services.files import Manuscript
from haven.adventures.signals import edition_published
from haven.downloads import file_name
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.progress import Ending
from rules.models import Campaign
from rules.services.pictures import key_of

MAX_ADVENTURES = 100
MAX_PROBLEMS = 200


class Progress(NamedTuple):
    """How many sections and endings of an edition a reader has found, and how many wins."""

    sections: int = 0
    endings: int = 0
    wins: int = 0


def without_long_texts(rows: QuerySet[Adventure]) -> QuerySet[Adventure]:
    long = ("source", "introduction", "problems", "notes")
    return rows.select_related("edition").defer(*(f"edition__{name}" for name in long))


def written_by(user: User | AnonymousUser) -> Q:
    shared = Coauthor.objects.filter(user=user.pk or 0).values("adventure")
    return Q(owner=user.pk or 0) | Q(pk__in=shared)


def published_for(user: User | AnonymousUser) -> QuerySet[Adventure]:
    """The starters, what the site lists, and what the user has published."""
    listed = Q(sharing=Sharing.LISTED, is_agreed=True, owner__is_active=True)
    rows = Adventure.objects.filter(Q(starter__isnull=False) | listed | written_by(user))
    return without_long_texts(rows.exclude(edition=None))


def adventures_for(user: User | AnonymousUser) -> QuerySet[Adventure]:
    """Those that the user can play alone."""
    return published_for(user).filter(edition__is_refereed=False)


def progress_of(user: User | AnonymousUser, editions: list[str]) -> dict[str, Progress]:
    if not user.pk:
        return {}
    found = Found.objects.filter(user=user.pk, edition__in=editions).values_list("edition")
    counts = found.annotate(
        Count("pk"),
        endings=Count("pk", filter=~Q(ending="")),
        wins=Count("pk", filter=Q(ending=Ending.WON.value)),
    )
    return {key: Progress(*numbers) for key, *numbers in counts}


@transaction.atomic
def add_adventure(
    owner: User, manuscript: Manuscript, campaign: Campaign | None = None
) -> Adventure:
    """Add an adventure for its owner alone. If they have that very one, it is returned."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    edition = store_edition(manuscript)
    same = owner.adventures.filter(edition=edition, campaign=campaign).first()
    adventure = same or create_adventure(owner, edition, campaign)
    edition_published.send(Adventure, adventure=adventure)
    return adventure


def create_adventure(
    owner: User, edition: Edition | None, campaign: Campaign | None = None
) -> Adventure:
    if owner.adventures.count() >= MAX_ADVENTURES:
        raise AdventureError(f"You can keep {MAX_ADVENTURES} adventures. Delete one first.")
    return owner.adventures.create(edition=edition, campaign=campaign)


@transaction.atomic
def replace_text(adventure: Adventure, manuscript: Manuscript) -> None:
    """Give an adventure a new edition. Plays that are under way keep theirs."""
    adventure.edition = store_edition(manuscript)
    adventure.save(update_fields=["edition"])
    edition_published.send(Adventure, adventure=adventure)
    remove_unused_editions()


@transaction.atomic
def delete_adventure(adventure: Adventure) -> None:
    adventure.delete()
    remove_unused_editions()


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
