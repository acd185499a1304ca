"""What every fighter has, in any combat system."""

from functools import cached_property
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.abilities import Abilities
from rules.engine.derived import Derived, Part
from rules.engine.recovery import Curse
from rules.engine.terms import Term


class Side(Term):
    HEROES = "heroes"
    FOES = "foes"

    @cached_property
    def other(self) -> "Side":
        return Side.FOES if self == Side.HEROES else Side.HEROES


_HEROES = Side.HEROES
"""The odds ask for a fighter's side very often, and an enum is slow to give a member."""


class Wear(Struct, frozen=True):
    """What the fight has done to a fighter's kit since it was last read from their sheet."""

    used: frozenset[str] = frozenset()
    broken: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    """The name of the ammunition, once for each shot."""
    aids: tuple[str, ...] = ()
    """The key of a gift or a supply, once for each use."""
    drained: tuple[Curse, ...] = ()
    """The Skill and Psi that foes have drained."""


class Fighter(Struct, frozen=True, kw_only=True):
    FROM_FIGHT: ClassVar[tuple[str, ...]] = (
        "target",
        "weapon",
        "gone",
        "removed",
        "modifier",
        "story_parts",
    )
    """The fields that belong to the fight, and are kept when a sheet is read again."""
    PUBLIC_FIELDS: ClassVar[tuple[str, ...]] = (
        "id",
        "name",
        "gone",
        "standing",
        "health",
        "conditions",
        "portrait",
    )
    """What players are sent of a foe whose numbers are hidden."""

    id: str
    name: str
    side: Side
    life: int
    max_life: int
    weapon: str = ""
    target: str = ""
    worn: frozenset[str] = frozenset()
    wear: Wear = Wear()
    conditions: tuple[str, ...] = ()
    gone: bool = False
    removed: bool = False
    """Whether the fighter left by a ruling, rather than by fleeing."""
    modifier: int = 0
    """What the referee adds to the fighter's rolls."""
    story_parts: tuple[Part, ...] = ()
    """What an adventure adds to them."""
    portrait: str = ""
    """The key of a foe's picture, if it has one."""
    abilities: Abilities = Abilities()
    person: int = 0
    """Their number in the campaign's cast, if they are one of them."""
    is_ally: bool = False
    """Whether the fighter has a foe's statistics, but is on the party's side (C40, G32)."""
    played_by: str = ""
    """For an ally: a `Controller`, or the id of the character whose player chooses for it."""

    @property
    def on_party_side(self) -> bool:
        return self.side == _HEROES

    @property
    def is_player(self) -> bool:
        """Whether the fighter is a player's character."""
        return self.side == _HEROES and not self.is_ally

    @property
    def lasting_conditions(self) -> tuple[str, ...]:
        """The conditions that the sheet has once the fight is over."""
        return self.conditions

    @property
    def standing(self) -> bool:
        return self.life > 0 and not self.gone

    @property
    def health(self) -> str:
        """All that players are told of a foe whose numbers are hidden."""
        if self.life >= self.max_life:
            return "unhurt"
        return "wounded" if self.life * 3 > self.max_life else "failing"

    @property
    def most_dice(self) -> int:
        """The most dice in one of the fighter's own codes, in a game where fighters have any."""
        return 0

    @property
    def modifier_part(self) -> Part:
        return Part("Referee", self.modifier)

    @property
    def modifiers(self) -> Derived:
        """All that the referee and the story add to the fighter's attacks and defences."""
        return Derived().plus(self.modifier_part, *self.story_parts)

    def bare_handed(self) -> Self:
        """The fighter without their weapons."""
        return self

    def wear_after_using(self, *keys: str) -> Wear:
        return replace(self.wear, used=self.wear.used.union(keys))
