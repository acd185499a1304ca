"""Settles an adventure's fights. Each is solved once, and its spread of outcomes is used again."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import Any

from rules.engine.adventures.fights import RESULTS, Setup, result_of
from rules.engine.adventures.odds.adventurers import LIFE, ModelAdventurer
from rules.engine.adventures.progress import Result
from rules.engine.fight.events import Outcome
from rules.engine.fight.start import unrolled_fight
from rules.engine.fight.state import FightState
from rules.engine.odds.branching import RandomPath, TooMuchWorkError
from rules.engine.odds.engine_runs import play_to_end
from rules.engine.odds.forecast import Forecast
from rules.engine.options import Options
from rules.engine.terms import SystemName

LEAST_LIFE = 18
"""A fight is solved for at least the most Life Points that the dice can give."""

Spread = list[tuple[tuple[Result, int], float]]
"""Each result with the life that is lost on the way to it, and its chance."""


class Fights:
    """With `plays_rounds`, no fight is solved: each is played round by round in the engine."""

    def __init__(self, *, plays_rounds: bool = False) -> None:
        self.plays_rounds = plays_rounds
        self._spreads: dict[Hashable, Spread | None] = {}

    def settle(self, name: Hashable, setup: Setup, adventurer: ModelAdventurer) -> Result:
        """Fight, by the adventurer's picker. `name` is the same only for the same setup.

        A fight that cannot be solved is played, and raises `TooMuchWorkError` unless the picker
        goes by chance.
        """
        life, picker = adventurer.sheet.scores[LIFE], adventurer.picker
        spread = None if self.plays_rounds else self._spread(name, setup, adventurer)
        if spread is None:
            if not isinstance(picker, RandomPath):
                raise TooMuchWorkError
            return _play(_state_of(setup, adventurer, life), adventurer, picker.random)
        # The rolls do not depend on the life left, so whoever has less falls at that many wounds.
        survived = [each for each in spread if each[0][1] < life]
        falls = sum(chance for (_, lost), chance in spread if lost >= life)
        result, lost = picker.pick([*survived, ((Result.DEFEATED, life), falls)])
        adventurer.set_score(LIFE, life - lost)
        adventurer.sheet = adventurer.sheet._replace(rested=0)
        return result

    def _spread(self, name: Hashable, setup: Setup, adventurer: ModelAdventurer) -> Spread | None:
        life = max(adventurer.sheet.scores[LIFE], adventurer.most_life, LEAST_LIFE)
        key = (name, life, adventurer.fighting_numbers)
        if key not in self._spreads:
            self._spreads[key] = _solve(_state_of(setup, adventurer, life), life)
        return self._spreads[key]


def _state_of(setup: Setup, adventurer: ModelAdventurer, life: int) -> FightState[Any]:
    encounter, allies, rules = setup
    system = encounter.system_for(SystemName.STANDARD)
    hero = adventurer.fighter(system, encounter.foes[0].name, life)
    table = adventurer.stock.results
    return unrolled_fight([hero], encounter, system, table, Options(), allies, rules)


def _solve(state: FightState[Any], life: int) -> Spread | None:
    """The fight's exact spread. None if it can leave more than wounds, or is beyond the solver."""
    specials = getattr(state, "specials", ())
    if any(each.abilities.drains or each.abilities.gives for each in state.fighters) or any(
        each.condition for each in specials
    ):
        return None
    forecast = Forecast(state)
    if forecast.exact() is None or forecast.solver is None:
        return None
    spread: dict[tuple[Result, int], float] = defaultdict(float)
    for outcome, chances in forecast.solver.ended.items():
        for left, chance in enumerate(chances):
            spread[RESULTS[outcome] if left else Result.DEFEATED, life - left] += chance
    return [each for each in spread.items() if each[1]]


def _play(start: FightState[Any], adventurer: ModelAdventurer, random: Random) -> Result:
    try:
        state, outcome, _ = play_to_end(start, None, random)
    except TooMuchWorkError:
        return RESULTS[Outcome.STALEMATE]
    adventurer.take_from_fight(state.fighters[0])
    return result_of(state, outcome)
