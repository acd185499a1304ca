"""Finds, adds, replaces and removes adventures."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from haven.accounts.models import User
from haven.adventures.models import (
    Adventure,
    Coauthor,
    Edition,
    Found,
    Sharing,
)
from haven.adventures.services.editions import remove_unused_editions, store_edition
from haven.adventures.services.files import Manuscript
from haven.adventures.signals import edition_published
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.progress import Ending
from rules.models import Campaign

MAX_ADVENTURES = 100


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
