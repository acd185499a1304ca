"""Sets a number on a C&K sheet for the referee."""

from characters.services.base_sheet import CorrectableNumber
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_hit_points
from characters.services.journal import Change
from rules.engine.codes import PIPS_PER_DIE
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_LEVEL, MAX_SCORE
from rules.engine.terms import Attribute, Statistic
from rules.engine.validation import MAX_RATING


def crusader_numbers(sheet: CrusaderSheet) -> dict[str, CorrectableNumber]:
    numbers = {
        "life": CorrectableNumber("Hit Points now", sheet.life),
        "hit_points": CorrectableNumber("Full Hit Points", sheet.max_life, least=1),
        "faith": CorrectableNumber("Faith", sheet.stats.faith, least=-MAX_SCORE),
        "level": CorrectableNumber("Level", sheet.stats.level, least=1, most=MAX_LEVEL),
    }
    for name in (*Attribute, *Statistic):
        pips = sheet.build.number(name).value
        numbers[name.value] = CorrectableNumber(
            name.label, pips, least=PIPS_PER_DIE, most=MAX_RATING, in_pips=True
        )
    return numbers


def correct_crusader(change: Change, name: str, value: int) -> None:
    """Set a number. A character at 0 Hit Points stays at 0, unless the number is `life`."""
    character = change.character
    before = CrusaderSheet(character)
    was_standing = before.life > 0
    if name == "level":
        change.update(before.stats, level=value)
    elif name != "life":
        change.update(before.stats, adjustments=before.build.adjusted_to({name: value}))
    elif value > before.max_life:
        raise RuleError(f"{character} has {before.max_life} Hit Points when unhurt.")
    after = CrusaderSheet(character)
    if name == "life" or was_standing:
        life = value if name == "life" else after.life
        set_hit_points(change, life, after.max_life, character.campaign.options)
    else:
        change.update(after.stats, wounds=after.max_life)
