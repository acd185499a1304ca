"""Who sets out: one hero who is given as a line of numbers, or every one that the dice can make."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, product
from random import Random
from typing import Any

from msgspec.structs import replace

from rules.engine.adventures.book import Book
from rules.engine.adventures.odds.sheets import Pack, Sheet, Stock
from rules.engine.background import Age, Profession, Race, Span
from rules.engine.codes import PIPS_PER_DIE, parse_code, parse_pips
from rules.engine.creation import SCORE_CODES
from rules.engine.crusader import Crusader
from rules.engine.errors import RuleError
from rules.engine.items import Armour, Gear, Item, Slot, Weapon
from rules.engine.odds.branching import spread_of
from rules.engine.shopping import Basket, Ware, shopping_list
from rules.engine.skills import Skill, SkillKind
from rules.engine.stat_blocks.hero import read_numbers
from rules.engine.stat_blocks.reading import label_of
from rules.engine.terms import Attribute, Game, Statistic

MIDDLING = "middling"
MIDDLING_SCORES = (13, 10, 10, 10)
BASKETS = 20
"""How many seeded shopping trips stand for all that “Surprise me” might buy."""
_THREE_DICE = 3 * PIPS_PER_DIE
MIDDLING_CRUSADER = Crusader(
    profession=Profession(
        name="",
        attributes=dict.fromkeys(Attribute, 0),
        hit_points=0,
        statistics=dict.fromkeys(Statistic, 0),
        picks={},
    ),
    race=Race(
        name="Human",
        attributes=dict.fromkeys(Attribute, _THREE_DICE),
        hit_points=20,
        lifespan=80,
        height=Span(0),
        weight=Span(0),
        language="",
    ),
    age=Age(
        name="", attributes=dict.fromkeys(Attribute, 0), hit_points=0, from_percent_of_lifespan=0
    ),
)
_OWN = re.compile(r"(?i)[,;]?\s*\b(psi|money)\b:?\s*¥?([0-9]{1,9})\b")
_LABELLED = re.compile(r"(?i)[a-z]{2}[\s:=¥+-]*[0-9]")

Scores = tuple[int, ...]


class Starters:
    """Those who may set out: each set of scores, with each basket. Both have their chances."""

    def __init__(self, scores: dict[Scores, float], baskets: dict[Sheet, float]) -> None:
        self.scores, self.baskets = scores, baskets
        self._draws = [(list(each), list(accumulate(each.values()))) for each in (scores, baskets)]

    def sheets_with(self, scores: Scores) -> Iterator[tuple[Sheet, float]]:
        return ((_with(scores, basket), share) for basket, share in self.baskets.items())

    def draw(self, random: Random) -> Sheet:
        drawn: list[Any] = [random.choices(each, cum_weights=sums)[0] for each, sums in self._draws]
        return _with(*drawn)


def _with(scores: Scores, basket: Sheet) -> Sheet:
    is_gamebook = len(scores) == len(MIDDLING_SCORES)
    return Sheet(scores, scores if is_gamebook else (), basket.money, basket.pack)


def starters_of(book: Book, hero: str, stock: Stock) -> Starters:
    """`hero` is a line of numbers, `MIDDLING`, or blank for every hero. This completes `stock`."""
    is_gamebook = book.head.game == Game.GAMEBOOK
    stock.crusader = None if is_gamebook else MIDDLING_CRUSADER
    if hero and hero.strip().lower() != MIDDLING:
        sheet = _read_hero(hero, book.head.game, stock)
        return Starters({sheet.scores: 1}, {sheet: 1})
    scores: dict[Scores, float]
    if not is_gamebook:
        scores = {(MIDDLING_CRUSADER.hit_points.value, 0, 1): 1}
    else:
        scores = {MIDDLING_SCORES: 1} if hero else _every_roll()
    purchases = _purchases(book, stock).items()
    return Starters(scores, {Sheet((), (), *each): count / BASKETS for each, count in purchases})


def _every_roll() -> dict[Scores, float]:
    spreads = [
        [(total + code.pips, chance) for total, chance in spread_of(code.dice)]
        for code in SCORE_CODES.values()
    ]
    return {
        tuple(total for total, _ in rolls): math.prod(chance for _, chance in rolls)
        for rolls in product(*spreads)
    }


def _purchases(book: Book, stock: Stock) -> Counter[tuple[int, Pack]]:
    wares = [Ware("", each.item, each.price) for each in book.goods if each.price is not None]
    pounds = stock.crusader.carrying_limit.value if stock.crusader else math.inf
    found: Counter[tuple[int, Pack]] = Counter()
    for seed in range(BASKETS):
        basket = Basket(wares if book.head.money else (), book.head.money, pounds)
        bought = shopping_list(basket, Random(seed))
        pieces = ((ware.item, packs * ware.item.pack_of) for ware, packs in bought)
        found[basket.money, stock.pack_of(pieces)] += 1
    return found


def _read_hero(text: str, game: Game, stock: Stock) -> Sheet:
    if not _LABELLED.search(text):
        raise RuleError("Give the hero's numbers, each after its name, such as: Life Points 13.")
    own = {name.lower(): int(value) for name, value in _OWN.findall(text)}
    reading = read_numbers(_OWN.sub("", text).strip(" ,;"), game)
    stats, money = reading.foes[0].stats, own.get("money", 0)
    # A stat block may have scores that Haven has no use for, but here each was meant to count.
    if len(_LABELLED.findall(text)) > len(stats) + len(own):
        known = ", ".join(label_of(name) for name in stats)
        raise RuleError(f"A number was left unread. Besides Psi and Money, Haven read: {known}.")
    if game == Game.CRUSADERS:
        stock.crusader, gear = _crusader(stats)
        return Sheet(
            (int(stats["hit_points"]), 0, 1), (), money, stock.pack_of((g, 1) for g in gear)
        )
    if "skill" not in stats:
        raise RuleError("The hero has no Skill.")
    _, psi, strength, _ = MIDDLING_SCORES
    numbers = (
        stats["life_points"],
        own.get("psi", psi),
        stats.get("strength", strength),
        stats["skill"],
    )
    scores, armour = tuple(map(int, numbers)), int(stats.get("reduction", 0))
    worn = Gear(name="Armour", slot=Slot.BODY, reduction=armour, alternative_reduction=armour)
    weapon = Gear(name="Weapon", slot=Slot.WEAPON, damage=int(stats.get("damage", 0)))
    pack = stock.pack_of([(weapon, int("damage" in stats)), (worn, int(bool(armour)))])
    return Sheet(scores, scores, money, pack)


def _crusader(stats: dict[str, int | str]) -> tuple[Crusader, list[Item]]:
    """The middling character with these numbers in place of their own, and their gear."""
    given = (name for name in (*Statistic, Attribute.PERCEPTION) if name in stats)
    adjustments = {str(name): parse_pips(str(stats[name])) - _THREE_DICE for name in given}
    adjustments["hit_points"] = int(stats["hit_points"]) - MIDDLING_CRUSADER.race.hit_points
    gear: list[Item] = []
    if "armour_class" in stats:
        gear.append(Armour(name="Armour", slot=Slot.BODY, armour_class=int(stats["armour_class"])))
    if "damage" in stats:
        attack = Statistic.AIM if "aim" in stats and "melee" not in stats else Statistic.MELEE
        damage = parse_code(str(stats["damage"]))
        gear.append(Weapon(name="Weapon", attack=attack, damage=damage, skill="Arms"))
    skill = Skill(name="Arms", kind=SkillKind.COMBAT, picks=int(stats.get("proficiency", 0)))
    return replace(MIDDLING_CRUSADER, adjustments=adjustments, skills=(skill,)), gear
