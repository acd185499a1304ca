"""What an item would do to a character's numbers, and a sensible first shopping list."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.crusader import Crusader
from rules.engine.hero import Hero
from rules.engine.items import Armour, Gear, Item, Need, Slot, Supply, Weapon, wearing
from rules.engine.terms import Statistic

DAYS_OF_FOOD = 3
POCKET_MONEY = 5
SUNDRIES = 3
KINDS = ("Food and clothing", "Armour", "Weapons", "Missile weapons", "Healing", "Supplies")
"""The shop's categories, with the most needed first (C10)."""


def kind_of(item: Item) -> str:
    food, armour, weapons, missiles, healing, supplies = KINDS
    if item.slot == Slot.WEAPON:
        return missiles if isinstance(item, Weapon) and item.attack == Statistic.AIM else weapons
    if item.slot:
        return armour
    if item.meets:
        return food
    return healing if getattr(item, "heals", None) or getattr(item, "restores", None) else supplies


def key_numbers(build: Hero | Crusader, system: str = "") -> dict[str, str]:
    """The numbers that gear can change: those of one combat system, or of them all."""
    if isinstance(build, Hero) and system:
        return {label: str(value) for label, value in build.numbers_in(system).items()}
    if isinstance(build, Hero):
        arms = build.in_hand
        return {
            "Damage": str(arms.damage),
            "Skill": str(arms.standard_skill),
            "Hybrid Skill": str(arms.hybrid_skill),
            "Off each hit": str(build.reduction),
            "Off each hit in Alternative": str(build.alternative_reduction),
        }
    attack = build.in_hand
    return {
        "Attack": attack.to_hit,
        "Damage": str(attack.final_damage),
        "Armour Class": str(build.armour(shield=attack.hands < 2)),
    }


def changes_if_worn(
    build: Hero | Crusader, now: dict[str, str], item: Item, system: str = ""
) -> list[tuple[str, str, str]]:
    """Each key number that the item would change, as it is `now` and as it would be."""
    if not item.slot:
        return []
    then = key_numbers(replace(build, kit=wearing(build.kit, item)), system)
    return [(label, now[label], then[label]) for label in now if now[label] != then[label]]


class Ware(Struct, frozen=True):
    code: str
    item: Item
    price: int


class Basket:
    """Items being chosen within a limit of money and of weight."""

    def __init__(self, wares: Sequence[Ware], money: int, pounds: float) -> None:
        self.wares = [ware for ware in wares if ware.item.usable]
        self.money, self.pounds = money, pounds
        self.chosen: list[tuple[Ware, int]] = []

    def within(self, budget: float, wanted: Callable[[Item], object]) -> list[Ware]:
        return [
            ware
            for ware in self.wares
            if wanted(ware.item)
            and ware.price <= min(budget, self.money)
            and ware.item.weight * ware.item.pack_of <= self.pounds
            and all(ware is not taken for taken, _ in self.chosen)
        ]

    def take(self, ware: Ware | None, packs: int = 1) -> None:
        if ware:
            packs = min(packs, self.money // ware.price) if ware.price else packs
            self.money -= ware.price * packs
            self.pounds -= ware.item.weight * ware.item.pack_of * packs
            self.chosen.append((ware, packs))

    def take_cheapest(self, wanted: Callable[[Item], object], packs: int = 1) -> None:
        self.take(min(self.within(self.money, wanted), key=_price, default=None), packs)

    def take_best(self, budget: float, wanted: Callable[[Item], object]) -> None:
        self.take(max(self.within(budget, wanted), key=_worth, default=None))


def shopping_list(basket: Basket, random: Random) -> list[tuple[Ware, int]]:
    """Fill the basket for a new character, and return each item with its number of packs.

    Food, clothing and protection come first (C10); then a good weapon, and a few sundries.
    """
    basket.take_cheapest(lambda item: item.meets == Need.FOOD, DAYS_OF_FOOD)
    basket.take_cheapest(lambda item: item.meets == Need.CLOTHING)
    basket.take_best(basket.money * random.uniform(0.3, 0.6), lambda item: item.slot == Slot.BODY)
    weapons = sorted(
        basket.within(basket.money * 0.75, lambda i: i.slot == Slot.WEAPON), key=_worth
    )
    weapon = random.choice(weapons[-max(1, len(weapons) // 3) :]) if weapons else None
    basket.take(weapon)
    held = weapon.item if weapon and isinstance(weapon.item, Weapon) else None
    if held and held.attack == Statistic.AIM:
        basket.take_cheapest(lambda item: item.name == held.ammunition)
        basket.take_best(
            basket.money / 3, lambda i: isinstance(i, Weapon) and i.attack != held.attack
        )
    if not held or held.hands == 1:
        basket.take_best(basket.money - POCKET_MONEY, lambda item: item.slot == Slot.SHIELD)
    basket.take_best(basket.money - POCKET_MONEY, lambda item: item.slot == Slot.HEAD)
    for _ in range(SUNDRIES):
        if sundries := basket.within(basket.money - POCKET_MONEY, _is_small_item):
            basket.take(random.choice(sundries))
    return basket.chosen


def _price(ware: Ware) -> int:
    return ware.price


def _worth(ware: Ware) -> tuple[int, int]:
    """A sort key for how good an item is. Of two that are equally good, the cheaper wins."""
    item, worth = ware.item, 0
    if isinstance(item, Weapon):
        worth = item.damage.lowest + item.damage.highest
    elif isinstance(item, Armour):
        worth = item.armour_class
    elif isinstance(item, Gear):
        worth = item.damage + item.standard_skill + item.reduction
    return worth, -ware.price


def _is_small_item(item: Item) -> bool:
    return isinstance(item, Supply | Gear) and not (item.slot or item.meets) and item.pack_of == 1
