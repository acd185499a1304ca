"""The referee sets any number on a sheet."""

from dataclasses import dataclass

from characters.models import Character
from characters.models.character import MAX_LEVEL, MAX_MONEY, MAX_SCORE
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_faith, set_hit_points
from characters.services.guards import require_survivable
from characters.services.journal import Author, Change, referee_change
from rules.engine.codes import PIPS_PER_DIE, code_of
from rules.engine.errors import RuleError
from rules.engine.terms import Attribute, Score, Statistic
from rules.engine.validation import MAX_RATING


@dataclass(frozen=True)
class Number:
    label: str
    value: int
    least: int = 0
    most: int = MAX_SCORE
    in_pips: bool = False

    def show(self, value: int | None = None) -> str:
        value = self.value if value is None else value
        return str(code_of(value) if self.in_pips else value)


def numbers_of(character: Character) -> dict[str, Number]:
    numbers = {}
    if character.is_hero:
        for score in Score:
            gauge = character.hero.gauge(score)
            numbers[score.value] = Number(score.label, gauge.current)
            numbers[f"{score}_initial"] = Number(f"Initial {score.label}", gauge.initial, 1)
        numbers["unarmed_damage"] = Number("Bare-handed damage", character.hero.unarmed_damage)
    else:
        sheet = CrusaderSheet(character)
        numbers["life"] = Number("Hit Points now", sheet.life)
        numbers["hit_points"] = Number("Full Hit Points", sheet.max_life, 1)
        numbers["faith"] = Number("Faith", sheet.stats.faith, -MAX_SCORE)
        numbers["level"] = Number("Level", sheet.stats.level, 1, MAX_LEVEL)
        for name in (*Attribute, *Statistic):
            pips = sheet.build.number(name).value
            numbers[name.value] = Number(name.label, pips, PIPS_PER_DIE, MAX_RATING, in_pips=True)
    return numbers | {
        "money": Number("Money", character.money, most=MAX_MONEY),
        "clock": Number("Hours on the clock", character.clock, most=10**6),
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
            _correct_crusader(change, name, value)
        if name == "life" or not character.is_hero:
            require_survivable(character, numbers_of(character)["life"].value)
        change.summary = f"Corrected {number.label} from {number.show()} to {number.show(value)}."


def _correct_crusader(change: Change, name: str, value: int) -> None:
    """Only Hit Points now can bring back one who is out."""
    character = change.character
    before = CrusaderSheet(character)
    was_up = before.life > 0
    if name == "level":
        change.update(before.stats, level=value)
    elif name != "life":
        change.update(before.stats, adjustments=before.build.adjusted_to({name: value}))
    elif value > before.max_life:
        raise RuleError(f"{character} has {before.max_life} Hit Points when unhurt.")
    after = CrusaderSheet(character)
    if name == "life" or was_up:
        life = value if name == "life" else after.life
        set_hit_points(change, life, after.max_life, character.campaign.options)
    else:
        change.update(after.stats, wounds=after.max_life)
