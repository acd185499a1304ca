"""The referee sets any number on a sheet."""

from characters.models import Character
from characters.models.character import MAX_LEVEL, MAX_MONEY, MAX_SCORE
from characters.services.base_sheet import CorrectableNumber
from characters.services.crusaders.corrections import correct_crusader
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_faith
from characters.services.guards import require_survivable
from characters.services.journal import Author, referee_change
from rules.engine.codes import PIPS_PER_DIE
from rules.engine.errors import RuleError
from rules.engine.terms import Attribute, Score, Statistic
from rules.engine.validation import MAX_RATING


def numbers_of(character: Character) -> dict[str, CorrectableNumber]:
    numbers = {}
    if character.is_hero:
        for score in Score:
            gauge = character.hero.gauge(score)
            numbers[score.value] = CorrectableNumber(score.label, gauge.current)
            numbers[f"{score}_initial"] = CorrectableNumber(
                f"Initial {score.label}", gauge.initial, 1
            )
        numbers["unarmed_damage"] = CorrectableNumber(
            "Bare-handed damage", character.hero.unarmed_damage
        )
    else:
        sheet = CrusaderSheet(character)
        numbers["life"] = CorrectableNumber("Hit Points now", sheet.life)
        numbers["hit_points"] = CorrectableNumber("Full Hit Points", sheet.max_life, 1)
        numbers["faith"] = CorrectableNumber("Faith", sheet.stats.faith, -MAX_SCORE)
        numbers["level"] = CorrectableNumber("Level", sheet.stats.level, 1, MAX_LEVEL)
        for name in (*Attribute, *Statistic):
            pips = sheet.build.number(name).value
            numbers[name.value] = CorrectableNumber(
                name.label, pips, PIPS_PER_DIE, MAX_RATING, in_pips=True
            )
    return numbers | {
        "money": CorrectableNumber("Money", character.money, most=MAX_MONEY),
        "clock": CorrectableNumber("Hours on the clock", character.clock, most=10**6),
    }


def correct_number(
    character: Character, author: Author, name: str, value: int, reason: str = ""
) -> None:
    with referee_change(character, author, "correction", reason) as change:
        number = numbers_of(character)[name]
        if not number.least <= value <= number.most:
            limits = f"{number.show(number.least)} to {number.show(number.most)}"
            raise RuleError(f"{number.label} must be from {limits}.")
        if name in ("money", "clock"):
            change.update(character, **{name: value})
        elif character.is_hero:
            change.update(character.hero, **{name: value})
        elif name == "faith":
            set_faith(change, value, reason or "Corrected")
        else:
            correct_crusader(change, name, value)
        if name == "life" or not character.is_hero:
            require_survivable(character, numbers_of(character)["life"].value)
        change.summary = f"Corrected {number.label} from {number.show()} to {number.show(value)}."
