"""What the home page needs to know of a user's characters and campaigns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import F, Max, QuerySet

from characters.models import Character
from rules.engine.words import folded
from rules.models import Member


def by_latest_play(seats: QuerySet[Member]) -> list[Member]:
    """The seats, newest first, each with `played_at`: when a character there last changed."""
    dated = seats.annotate(played_at=Max("campaign__characters__changed_at"))
    return list(dated.order_by(F("played_at").desc(nulls_last=True), "-pk"))


def where_left_off(
    characters: Sequence[Character], seats: Sequence[Member]
) -> Character | Member | None:
    """The character last played, or the seat of a campaign that the user has refereed since.

    Both lists are newest first. Someone who has no character carries on at any seat.
    """
    if not characters:
        return seats[0] if seats else None
    for seat in seats:
        played_at = getattr(seat, "played_at", None)
        if seat.is_referee and played_at and played_at > characters[0].changed_at:
            return seat
    return characters[0]


def number_namesakes(characters: Iterable[Character]) -> dict[int, int]:
    """For each character who shares a name, by id, their place among those in order of making."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for character in characters:
        by_name[folded(str(character))].append(character.pk)
    shared = (sorted(ids) for ids in by_name.values() if len(ids) > 1)
    return {pk: place for ids in shared for place, pk in enumerate(ids, start=1)}
