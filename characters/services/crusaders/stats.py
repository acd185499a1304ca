"""Writes a C&K character's Hit Points and Faith, as part of a change."""

from characters.models import CharacterGift, FaithMove
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Change
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_SCORE
from rules.engine.options import Options
from rules.engine.recovery import day_of


def set_hit_points(change: Change, life: int, most: int, options: Options) -> None:
    """Set the current Hit Points. At 0 a character is defeated, or by option dead (C24)."""
    dead = not life and options.defeat_is_death
    change.update(change.character.crusader, wounds=most - life, dead=dead)


def set_faith(change: Change, faith: int, reason: str) -> None:
    stats = change.character.crusader
    if abs(faith) > MAX_SCORE:
        raise RuleError(f"Faith stays between −{MAX_SCORE} and {MAX_SCORE}.")
    change.create(FaithMove, change=faith - stats.faith, reason=reason)
    change.update(stats, faith=faith)


def spend_gift(change: Change, gift: CharacterGift, uses: int = 1) -> None:
    """Count uses of a gift against today's (C17)."""
    today = day_of(change.character.clock)
    change.update(gift, uses=uses + (gift.uses if gift.day == today else 0), day=today)


def heal(change: Change, points: int) -> int:
    """Heal up to `points` of a C&K character's wounds, and return how many were healed."""
    sheet = CrusaderSheet(change.character)
    lost = sheet.max_life - sheet.life
    healed = min(max(0, points), lost)
    change.update(sheet.stats, wounds=lost - healed)
    return healed
