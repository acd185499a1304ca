"""What the pages of `combat` are about."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from characters.pages.context import PageContext
from combat.models import CrusadersEncounter, Fight, GamebookEncounter


@dataclass(frozen=True, kw_only=True)
class FightContext(PageContext):
    """A fight's own page. `member` is set only for a group's referee."""

    fight: Fight
    actor: str = ""
    """The id of the visitor's own fighter; blank if they have none."""


@dataclass(frozen=True, kw_only=True)
class SetupContext(PageContext):
    """A page on which foes are chosen."""

    party: Sequence[Character] = ()
    """Those who will fight them, in a new fight."""
    reinforced: Fight | None = None
    """The fight that they join, in place of a new one."""
    encounter: GamebookEncounter | CrusadersEncounter | None = None
    """The prepared encounter, on a page that is about one."""
