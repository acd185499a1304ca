"""Checks on values that come from a file, and so were never checked by a form."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.engine.background import Age, Profession, Race, TraitEffect, forbid_demonic
from rules.engine.codes import MAX_DICE, MAX_PIPS, PIPS_PER_DIE, parse_code, parse_modifier
from rules.engine.errors import RuleError
from rules.engine.items import DESCRIPTION_LENGTH, Gear, Item, Weapon
from rules.engine.recovery import Curse
from rules.engine.skills import SkillKind
from rules.engine.terms import ATTACK_STATISTICS, Attribute, Game, Statistic
from rules.engine.words import NAME_LENGTH

MAX_RATING = MAX_DICE * PIPS_PER_DIE


def check_hero(life_initial: int, curses: Iterable[Curse]) -> None:
    if not life_initial or not all(0 <= curse.owed <= curse.points for curse in curses):
        raise RuleError("the hero has no Life Points, or a curse that takes less than nothing.")


def check_background(profession: Profession | None, race: Race | None, age: Age | None) -> None:
    if not (profession and race and age):
        raise RuleError("a profession, a race and an age are all needed.")
    for row in (profession, race, age):
        check_ratings(row.name, row.attributes, Attribute)
    check_ratings(profession.name, profession.statistics, Statistic)
    check_ratings(profession.name, profession.picks, SkillKind)
    for trait in race.traits:
        forbid_demonic(trait.name, trait.source)
        if parse_modifier(trait.amount).dice < 0 and trait.effect == TraitEffect.EXTRA_DAMAGE:
            raise RuleError(f"{trait.name} has extra damage below zero.")


def check_ratings(name: str, ratings: Mapping[Any, int], needed: Iterable[str] = ()) -> None:
    for key in needed:
        if key not in ratings:
            raise RuleError(f"{name} has no value for {key}.")
    if any(abs(pips) > MAX_RATING + MAX_PIPS for pips in ratings.values()):
        raise RuleError(f"{name} has a value that is far too large.")


def check_item(item: Item, game: str) -> None:
    if isinstance(item, Gear) != (game == Game.GAMEBOOK):
        raise RuleError(f"{item.name} belongs to the other game.")
    if not 0 < len(item.name) <= NAME_LENGTH or item.pack_of < 1 or item.weight < 0:
        raise RuleError("an item needs a short name, a pack of at least 1 and a weight from 0.")
    if len(item.description) > DESCRIPTION_LENGTH:
        raise RuleError(f"{item.name} has a description of over {DESCRIPTION_LENGTH} characters.")
    if isinstance(item, Weapon) and item.attack not in ATTACK_STATISTICS:
        raise RuleError(f"{item.name} attacks with {item.attack.label}.")
    if isinstance(item, Gear) and (item.amount or 0) < 0:
        raise RuleError(f"{item.name} restores less than nothing.")
    code = item.damage if isinstance(item, Weapon) else getattr(item, "heals", None)
    if code and parse_code(str(code)) != code:
        raise RuleError(f"{item.name} has dice that cannot be rolled.")
