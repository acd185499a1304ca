"""A character as one small value, so that two readers who are alike can be treated as one."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rules.engine.crusader import Crusader
from rules.engine.encounters import Column
from rules.engine.faith import FaithLevel
from rules.engine.hero import COUNTED_IN
from rules.engine.items import Armour, Gear, Item, Kit, Owned, Slot, Weapon
from rules.engine.names import has_name
from rules.engine.recovery import Curse
from rules.engine.terms import SystemName

Pack = tuple[tuple[int, int], ...]
"""The number of each thing in a `Stock`, with how many are held, in order."""


class Sheet(NamedTuple):
    scores: tuple[int, ...]
    """Life, Psi, Strength and Skill; or in C&K, Hit Points, Faith and level."""
    initials: tuple[int, ...] = ()
    money: int = 0
    pack: Pack = ()
    curses: tuple[Curse, ...] = ()
    conditions: tuple[str, ...] = ()
    hours_until_meal: int = 0
    rested: int = 0


class Toll(NamedTuple):
    """What a fight has cost."""

    life: int
    strength: int = 0
    drained: tuple[Curse, ...] = ()
    conditions: tuple[str, ...] = ()


class Stock:
    """Numbers the things that a sheet can hold, and keeps what no sheet changes."""

    def __init__(
        self,
        results: Sequence[Column] = (),
        faith_levels: Sequence[FaithLevel] = (),
        gifts: Sequence[str] = (),
        crusader: Crusader | None = None,
    ) -> None:
        self.results, self.faith_levels, self.gifts = results, faith_levels, gifts
        self.crusader = crusader
        self.items: list[Item] = []
        self._numbers: dict[Item, int] = {}
        self.kit_of = cache(self._kit_of)

    def __reduce__(self) -> tuple[type["Stock"], tuple[object, ...]]:
        """Another process gets the charts, and numbers the things for itself."""
        return Stock, (self.results, self.faith_levels, self.gifts, self.crusader)

    def number_of(self, item: Item) -> int:
        if item not in self._numbers:
            self._numbers[item] = len(self.items)
            self.items.append(item)
        return self._numbers[item]

    def pack_of(self, pieces: Iterable[tuple[Item, int]]) -> Pack:
        pack: Pack = ()
        for item, count in pieces:
            pack = with_pieces(pack, self.number_of(item), count)
        return pack

    def _kit_of(self, pack: Pack, system: str = "", foe: str = "") -> Kit:
        """The pack as a kit, with the best of each slot in use for a fight in that system."""
        usable = [number for number, _ in pack if self.items[number].usable]
        usable.sort(key=lambda number: _worth(self.items[number], system, foe))
        best = {self.items[number].slot: number for number in usable}
        specials = (number for number in usable if self.items[number].slot == Slot.SPECIAL)
        in_use = {*(number for slot, number in best.items() if slot), *specials}
        return tuple(Owned(str(n), self.items[n], count, n in in_use) for n, count in pack)


def with_pieces(pack: Pack, number: int, change: int) -> Pack:
    counts = dict(pack)
    counts[number] = counts.get(number, 0) + change
    return tuple(sorted(each for each in counts.items() if each[1]))


def _worth(item: Item, system: str, foe: str) -> float:
    if isinstance(item, Weapon):
        return -1 if item.ammunition else item.damage.lowest + item.damage.highest
    if isinstance(item, Armour):
        return item.armour_class
    if not isinstance(item, Gear) or system not in COUNTED_IN:
        return 0
    values = {role: getattr(item, name) for role, name in COUNTED_IN[SystemName(system)].items()}
    if item.bane and has_name(foe, item.bane.foe):
        extra = {"skill": item.bane.skill, "damage": item.bane.damage}
        values = {role: value + extra.get(role, 0) for role, value in values.items()}
    return float(sum(values.values()))
