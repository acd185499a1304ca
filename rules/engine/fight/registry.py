"""The registry of combat systems.

Each member of `SystemName` names a module in `rules.engine.systems`, which has a `SYSTEM`.
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from rules.engine.fight.events import Event
from rules.engine.fight.state import FightState
from rules.engine.terms import Game, SystemName


@dataclass(frozen=True, kw_only=True)
class CombatSystem:
    """All that the rest of Haven needs to know of a combat system."""

    game: Game
    state: type[FightState[Any]]
    events: tuple[type[Event], ...] = ()
    """The events that only this system has. Its board template puts them into words."""

    foe_needs: tuple[str, ...] = ()
    """The numbers that a foe must have beside its life, as the stat-block reader names them."""
    foe_may_have: tuple[str, ...] = ()
    """The optional numbers that count if a foe has them."""
    hero_needs: tuple[str, ...] = ()
    """The numbers that must be given for a hero who has no sheet."""
    needs_bands: bool = False
    has_targets: bool = False
    """Whether each foe attacks one fighter, whom the referee can pick for it."""
    foes_fight_as_one: bool = False
    """Whether a foe's numbers depend on the others that stand with it."""
    has_surprise: bool = False
    foes_choose: bool = False
    """Whether a foe has choices to make, which the referee can make for it."""

    odds_chain: str = "rules.engine.odds.gamebook:GamebookChain"
    """The import path of its `Chain`. The default suits a system with one or two rolls a round."""
    odds_tactics: str
    """What the odds assume that the fighters do, in words for the player."""


@cache
def get_system(name: str) -> CombatSystem:
    """Look a system up. It is imported only now, because the systems import this module."""
    system: CombatSystem = import_module(f"rules.engine.systems.{SystemName(name)}").SYSTEM
    return system


def systems_of(game: str) -> tuple[SystemName, ...]:
    return tuple(name for name in SystemName if get_system(name).game == game)
