"""What a day on the road takes. These are Haven's own rules, but for a centaur's hunger (C34)."""

import re
from collections.abc import Iterable

from rules.engine.errors import RuleError
from rules.engine.items import Kit, Need, Owned
from rules.engine.names import find_name, has_name
from rules.engine.stat_blocks.counts import COUNT
from rules.engine.stat_blocks.tokens import number_in

MAX_DAYS = 30
HOURS_OF_SLEEP = 8
EATS_FOR_TWO = "Eats for a person and a horse"
EATS_FODDER = "Eats human or horse food"
FODDER = "fodder"


def read_days(text: str) -> int:
    found = re.fullmatch(rf"(?i)(?:for )?({COUNT}|an?) days?\.?", text)
    days = found and (1 if found[1].lower() in ("a", "an") else number_in(found[1]))
    if not days or days > MAX_DAYS:
        raise RuleError(f"Give a journey of 1 to {MAX_DAYS} days, such as 3 days.")
    return days


def meals_a_day(traits: Iterable[str]) -> int:
    return 2 if find_name(EATS_FOR_TWO, traits) else 1


def next_meal(kit: Kit, traits: Iterable[str]) -> Owned | None:
    """What is eaten first: fodder by those who can, and otherwise the lightest food."""
    eats_fodder = bool(find_name(EATS_FODDER, traits))
    food = (own for own in kit if own.item.meets == Need.FOOD and own.item.usable)
    edible = [own for own in food if eats_fodder or not _is_fodder(own)]
    return min(edible, key=lambda own: (not _is_fodder(own), own.item.weight), default=None)


def _is_fodder(own: Owned) -> bool:
    return has_name(own.item.name, FODDER)
