"""So many points, so much money or so many things, as an adventure gives, takes or asks for."""

from msgspec import Struct

from rules.engine.codes import DieCode
from rules.engine.effects import (
    ChangeFaith,
    ChangeHitPoints,
    ChangeMoney,
    ChangeScore,
    Effect,
    GainItem,
    LoseItem,
)
from rules.engine.items import Item, Kit, Slot
from rules.engine.limits import MAX_PIECES
from rules.engine.names import same_name
from rules.engine.recovery import Limit
from rules.engine.story_line import Kind
from rules.engine.terms import Game, Score, Term


class Group(Term):
    """The kinds of thing that can be lost all together."""

    THINGS = "things"
    WEAPONS = "weapons"
    ARMOUR = "armour"

    def covers(self, item: Item) -> bool:
        if self == Group.ARMOUR:
            return item.slot in (Slot.BODY, Slot.SHIELD, Slot.HEAD)
        return self == Group.THINGS or item.slot == Slot.WEAPON


class Goods(Struct, frozen=True):
    item: Item
    price: int | None = None
    """For a pack, in the shop of the tables. None for a thing that only the book has."""
    list_price: int | None = None
    """What `@shop` asks for it, unless told otherwise."""


class Amount(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Kind
    name: str
    count: int | DieCode | None = None
    """None is all of it."""
    is_initial: bool = False
    item: Item | None = None
    """The thing with its values. Points, money and groups have none."""
    group: Group | None = None
    reason: str = ""

    def __str__(self) -> str:
        if self.count is None:
            return f"all {self.name}"
        if self.kind == Kind.MONEY:
            return f"¥{self.count}"
        if self.kind == Kind.THING:
            return self.name if self.count == 1 else f"{self.name} ×{self.count}"
        name = self.name.replace("Points", "Point") if self.count == 1 else self.name
        return f"{self.count} {'initial ' * self.is_initial}{name}"

    @property
    def is_treasure(self) -> bool:
        return self.kind in (Kind.THING, Kind.MONEY)

    def covers(self, item: Item) -> bool:
        return self.group.covers(item) if self.group else same_name(item.name, self.name)

    def pieces_in(self, kit: Kit) -> int:
        return sum(own.quantity for own in kit if self.covers(own.item))


def money(count: int) -> Amount:
    return Amount(kind=Kind.MONEY, name="money", count=count)


def thing_effects(amount: Amount, change: int, kit: Kit) -> list[Effect]:
    """The effects that add or take that many pieces. Spare ones go before those in use."""
    if change > 0:
        assert amount.item, "A group can only be lost."
        pieces = min(change, MAX_PIECES - amount.pieces_in(kit))
        return [GainItem(amount.item, pieces)] if pieces > 0 else []
    effects: list[Effect] = []
    left = -change
    for own in sorted(kit, key=lambda own: own.equipped):
        if left and amount.covers(own.item):
            effects.append(LoseItem(own.key, min(left, own.quantity)))
            left -= min(left, own.quantity)
    return effects


def number_effect(amount: Amount, change: int, game: Game) -> Effect:
    """The effect that moves money or a score."""
    if amount.kind == Kind.MONEY:
        return ChangeMoney(change)
    if game == Game.GAMEBOOK:
        limit = Limit.MOVE if amount.is_initial else Limit.KEEP
        return ChangeScore(Score(amount.kind), change, limit)
    return ChangeFaith(change) if amount.kind == Kind.FAITH else ChangeHitPoints(change)
