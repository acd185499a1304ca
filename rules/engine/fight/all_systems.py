"""The lists and types that are put together from every system in the registry."""

from functools import reduce
from operator import or_
from typing import Any

from rules.engine.fight.events import SharedEvent
from rules.engine.fight.gamebook import StrengthCheck
from rules.engine.fight.registry import get_system, systems_of
from rules.engine.terms import Game, SystemName

GAMEBOOK_SYSTEMS = systems_of(Game.GAMEBOOK)

_SYSTEMS = [get_system(name) for name in SystemName]
AnyFight: Any = reduce(or_, (system.state for system in _SYSTEMS))
"""The union in which a fight's state is stored."""
AnyEvent: Any = reduce(
    or_, (event for system in _SYSTEMS for event in system.events), SharedEvent | StrengthCheck
)
"""The union in which an event is stored."""


def gamebook_system_choices() -> list[tuple[str, str]]:
    """The choices for a model field, as a function so that a new system needs no migration."""
    return [(system.value, system.label) for system in GAMEBOOK_SYSTEMS]
