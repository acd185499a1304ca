"""The page contexts of `combat`, which tell a form what its page is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from characters.pages.context import PageContext
from combat.models import CrusadersEncounter, CrusadersFoe, Fight, GamebookEncounter, GamebookFoe
from combat.services.loaded_fight import LoadedFight


@dataclass(frozen=True, kw_only=True)
class FightContext(PageContext):
    """The context of a fight's page. `member` is set only for a group's referee."""

    fight: Fight
    loaded: LoadedFight | None = None
    """The fight and its fighters, as read before any change."""
    actor: str = ""
    """The id of the visitor's own fighter; blank if they have none."""


@dataclass(frozen=True, kw_only=True)
class SetupContext(PageContext):
    """The context of a page on which foes are chosen."""

    party: Sequence[Character] = ()
    """The characters who will take part, if the fight is a new one."""
    allies: Sequence[CrusadersFoe | GamebookFoe] = ()
    """The rows of the bestiary that will fight on their side."""
    reinforced: Fight | None = None
    """The fight under way that the foes will join, if it is not a new one."""
    search: str = ""
    """Narrows the lists of foes and encounters."""
    encounter: GamebookEncounter | CrusadersEncounter | None = None
    """The prepared encounter, on a page that is about one."""
