"""Adventures as the library lists them, each with what one reader has done in it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser

from characters.models import Character
from haven.accounts.models import User
from haven.adventures.models import Adventure, Draft, Edition, Play
from haven.adventures.services.library import Progress, progress_of, written_by
from haven.adventures.services.stories import story_from
from rules.engine.adventures.book import Head


class Entry(NamedTuple):
    adventure: Adventure
    url: str
    """Where this reader finds it."""
    edition: Edition
    head: Head
    progress: Progress
    readers: list[Character]
    """The reader's characters who are in the middle of it, the latest first."""


def shelf_of(
    user: User | AnonymousUser, adventures: Iterable[Adventure], url: str = ""
) -> list[Entry]:
    """`url` is for a reader who has come by a link."""
    rows = [(row, row.edition) for row in adventures if row.edition]
    progress, plays = progress_of(user, [edition.key for _, edition in rows]), _open_plays(user)
    return [
        Entry(
            row,
            url or row.get_absolute_url(),
            edition,
            edition.head,
            progress.get(edition.key, Progress()),
            # By its title, so that a play of an earlier edition is listed too.
            [play.character for play in plays if play.title == edition.head.title],
        )
        for row, edition in rows
    ]


def _open_plays(user: User | AnonymousUser) -> list[Play]:
    if not user.pk:
        return []
    plays = Play.objects.filter(
        character__owner=user.pk,
        character__deleted=False,
        character__campaign__invitation=None,
        character__campaign__is_trial=False,
    ).select_related("character__campaign", "character__hero", "character__crusader")
    latest_first = plays.order_by("-character__changed_at")
    return [play for play in latest_first if not story_from(play.character, play).is_over]


def being_written(user: User | AnonymousUser) -> list[Draft]:
    """The drafts of which the user is an author, the latest first."""
    own = Draft.objects.filter(adventure__in=Adventure.objects.filter(written_by(user)))
    return list(own.select_related("adventure").defer("text").order_by("-changed_at"))
