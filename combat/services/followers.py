"""The allies who go into every fight with a party.

The app that keeps a campaign's cast depends on this one, and so registers how to find them.
"""

from collections.abc import Callable, Sequence

from rules.engine.encounters import Encounter
from rules.engine.fight.allies import Ally
from rules.models import Campaign

_finders: list[Callable[[Campaign], list[Ally]]] = []


def register_followers(find: Callable[[Campaign], list[Ally]]) -> None:
    _finders[:] = [find]


def followers_of(campaign: Campaign) -> list[Ally]:
    return _finders[0](campaign) if _finders and not campaign.is_solo else []


def with_followers(
    allies: Sequence[Ally], followers: Sequence[Ally], encounter: Encounter
) -> list[Ally]:
    """The allies, and each follower who is not in the fight already."""
    there = {each.person for each in (*allies, *encounter.foes)}
    return [*allies, *(each for each in followers if each.person not in there)]
