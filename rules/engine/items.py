"""Items that can be bought and carried. Each character keeps its own copy of these values."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from rules.engine.codes import DieCode
from rules.engine.derived import Part
from rules.engine.terms import Source, Statistic, Term

BARE_HANDS = "hands"
"""The weapon key for fighting bare-handed."""
DWARVEN_BONUS = 2
DESCRIPTION_LENGTH = 500


class Slot(Term):
    WEAPON = "weapon"
    BODY = "body"
    SHIELD = "shield"
    HEAD = "head"
    SPECIAL = "special", "Special item"


class Make(Term):
    DWARVEN = "dwarven"
    ELVEN = "elven"


class Need(Term):
    FOOD = "food"
    CLOTHING = "clothing"
    PROTECTION = "protection"


class Restores(Term):
    MEAL = "meal", "Life Points, as a meal"
    LIFE = "life", "Life Points"
    STRENGTH = "strength"
    PSI = "psi"


class BaseItem(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    name: str
    pack_of: int = 1
    weight: float = 0
    slot: Slot | None = None
    source: Source | None = None
    description: str = ""

    @property
    def meets(self) -> Need | None:
        return Need.PROTECTION if self.slot == Slot.BODY else None

    @property
    def usable(self) -> bool:
        """A demonic item can be carried, never used (C15)."""
        return self.source != Source.DEMONIC


class Weapon(BaseItem, frozen=True, kw_only=True):
    slot: Slot | None = Slot.WEAPON
    attack: Statistic
    damage: DieCode
    skill: str = ""
    hands: int = 1
    iron: bool = False
    make: Make | None = None
    ammunition: str = ""


class Armour(BaseItem, frozen=True, kw_only=True):
    armour_class: int
    make: Make | None = None


class Supply(BaseItem, frozen=True, kw_only=True):
    need: Need | None = None
    heals: DieCode | None = None

    @property
    def meets(self) -> Need | None:
        return self.need


class Bane(Struct, frozen=True):
    """What a special weapon adds against foes that have a word in their name (G26)."""

    foe: str
    skill: int = 0
    damage: int = 0


class Gear(BaseItem, frozen=True, kw_only=True):
    """Any Gamebook item."""

    damage: int = 0
    standard_skill: int = 0
    hybrid_skill: int = 0
    reduction: int = 0
    alternative_reduction: int = 0
    restores: Restores | None = None
    amount: int | None = None
    """How much it restores; None is all of it."""
    bane: Bane | None = None

    @property
    def meets(self) -> Need | None:
        return Need.FOOD if self.restores == Restores.MEAL else super().meets


Item = Weapon | Armour | Supply | Gear
T = TypeVar("T", bound=BaseItem)


class Owned(Struct, frozen=True):
    """A stack of identical, unbroken items that a character has."""

    key: str
    item: Item
    quantity: int = 1
    equipped: bool = False


Kit = tuple[Owned, ...]


def usable_of(kit: Kit, kind: type[T]) -> list[tuple[Owned, T]]:
    return [(own, own.item) for own in kit if isinstance(own.item, kind) and own.item.usable]


def displaces(new: BaseItem, worn: BaseItem) -> bool:
    """Whether equipping `new` unequips `worn`: a slot holds one item, but for special ones (G8)."""
    return new.slot == worn.slot and new.slot != Slot.SPECIAL


def wearing(kit: Kit, item: Item) -> Kit:
    """The kit as it would be with this item in use."""
    rest = (
        Owned(own.key, own.item, own.quantity, own.equipped and not displaces(item, own.item))
        for own in kit
    )
    return (*rest, Owned("tried on", item, equipped=True))


def make_bonus(item: Weapon | Armour) -> Part:
    """The bonus to damage or Armour Class that an item gets for being Dwarven (C33)."""
    return Part("Dwarven make", DWARVEN_BONUS if item.make == Make.DWARVEN else 0)


def unmet_needs(kit: Kit, needs: Iterable[Need]) -> list[Need]:
    """Those of the needs (food, clothing, protection) that nothing in the kit meets (C10)."""
    met = {own.item.meets for own in kit}
    return [need for need in needs if need not in met]
