"""Adventures as the library lists them, each with what one reader has done in it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser

from characters.models import Character
from haven.accounts.models import User
from haven.adventures.models import Adventure, Play
from haven.adventures.services.library import Progress, progress_of
from haven.adventures.services.stories import story_from
from rules.engine.adventures.book import Head


class Entry(NamedTuple):
    adventure: Adventure
    head: Head
    progress: Progress
    readers: list[Character]
    """The reader's characters who are in the middle of it, the latest first."""


def shelf_of(user: User | AnonymousUser, adventures: Iterable[Adventure]) -> list[Entry]:
    rows = list(adventures)
    progress, plays = progress_of(user, [row.edition_id for row in rows]), _open_plays(user)
    return [
        Entry(
            row,
            row.edition.head,
            progress.get(row.edition_id, Progress()),
            # By its title, so that a play of an earlier edition is listed too.
            [play.character for play in plays if play.title == row.edition.head.title],
        )
        for row in rows
    ]


def _open_plays(user: User | AnonymousUser) -> list[Play]:
    if not user.pk:
        return []
    plays = Play.objects.filter(
        character__owner=user.pk, character__deleted=False, character__campaign__invitation=None
    ).select_related("character__campaign", "character__hero", "character__crusader")
    latest_first = plays.order_by("-character__changed_at")
    return [play for play in latest_first if not story_from(play.character, play).is_over]
