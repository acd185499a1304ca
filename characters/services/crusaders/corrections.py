"""Sets a number on a C&K sheet for the referee."""

from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_hit_points
from characters.services.journal import Change
from rules.engine.errors import RuleError


def correct_crusader(change: Change, name: str, value: int) -> None:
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
