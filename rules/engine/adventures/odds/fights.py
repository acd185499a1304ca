"""Settles an adventure's fights. Each is solved once, and its spread of outcomes is used again."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from rules.engine.adventures.fights import RESULTS, Setup, result_of
from rules.engine.adventures.odds.adventurers import LIFE, ModelAdventurer
from rules.engine.adventures.odds.sheets import Toll
from rules.engine.adventures.progress import Result
from rules.engine.fight.events import Outcome
from rules.engine.fight.start import unrolled_fight
from rules.engine.fight.state import FightState
from rules.engine.odds.branching import WORK_OF_A_REPLAY, Budget, RandomPath, TooMuchWorkError
from rules.engine.odds.endings import EndingSolver
from rules.engine.odds.engine_runs import play_to_end
from rules.engine.odds.forecast import Forecast
from rules.engine.options import Options
from rules.engine.terms import SystemName

LEAST_LIFE = 18
"""A fight is solved for at least the most Life Points that the dice can give."""
STATES_PER_REPLAY = 2

End = tuple[Result, Toll]
Spread = list[tuple[End, float]]


class Fights:
    """With `plays_rounds`, no fight is solved: each is played round by round in the engine."""

    def __init__(self, *, plays_rounds: bool = False) -> None:
        self.plays_rounds = plays_rounds
        self._spreads: dict[Hashable, Spread | None] = {}
        self._states = self._replays = Budget(0)

    def allow(self, states: int) -> None:
        """Let the fights that are not plain take that many more states, all together."""
        self._states = Budget(states)
        self._replays = Budget(states / STATES_PER_REPLAY * WORK_OF_A_REPLAY)
        self._spreads = {key: spread for key, spread in self._spreads.items() if spread}

    def settle(self, name: Hashable, setup: Setup, adventurer: ModelAdventurer) -> Result:
        """Fight, by the adventurer's picker. `name` is the same only for the same setup.

        A fight that cannot be solved is played, and raises `TooMuchWorkError` unless the picker
        goes by chance.
        """
        life, picker = adventurer.sheet.scores[LIFE], adventurer.picker
        spread = None if self.plays_rounds else self._spread(name, setup, adventurer, life)
        if spread is not None:
            result, toll = picker.pick(spread)
        elif isinstance(picker, RandomPath):
            result, toll = _play(_state_of(setup, adventurer, life), picker.random)
        else:
            raise TooMuchWorkError
        adventurer.pay(toll)
        return result

    def _spread(
        self, name: Hashable, setup: Setup, adventurer: ModelAdventurer, life: int
    ) -> Spread | None:
        abilities = (foe.abilities for foe in setup.encounter.foes)
        reads_scores = any(each.drains or each.powers or each.attacks for each in abilities)
        scores = adventurer.sheet.scores[LIFE + 1 :] if reads_scores else ()
        key = (name, life, adventurer.fighting_numbers, scores)
        if key not in self._spreads:
            most = max(life, adventurer.most_life, LEAST_LIFE)
            spread = self._spread(name, setup, adventurer, most) if life < most else None
            if life == most or (spread and not _serves_less_life(spread, adventurer)):
                spread = self._solve(_state_of(setup, adventurer, life))
            self._spreads[key] = spread and _with_less_life(spread, life)
        return self._spreads[key]

    def _solve(self, start: FightState[Any]) -> Spread | None:
        """The fight's exact spread, or None if that is too much work."""
        if spread := _plain_spread(start):
            return spread
        try:
            endings = EndingSolver(self._states, self._replays).endings(start)
        except TooMuchWorkError:
            return None
        return _merged((_ending(start, last, last.outcome()), chance) for last, chance in endings)


def _state_of(setup: Setup, adventurer: ModelAdventurer, life: int) -> FightState[Any]:
    encounter, allies, rules = setup
    system = encounter.system_for(SystemName.STANDARD)
    hero = adventurer.fighter(system, encounter.foes[0].name, life)
    table = adventurer.stock.results
    return unrolled_fight([hero], encounter, system, table, Options(), allies, rules)


def _serves_less_life(spread: Spread, adventurer: ModelAdventurer) -> bool:
    """Whether it tells all that matters of an earlier fall. Conditions may have come after it."""
    return adventurer.DIES_IN_DEFEAT or not any(toll.conditions for (_, toll), _ in spread)


def _with_less_life(spread: Spread, life: int) -> Spread:
    """The rolls do not depend on the life left, so whoever has less falls at that many wounds."""
    return _merged(
        (
            (result, toll)
            if toll.life < life
            else (Result.DEFEATED, Toll(life, conditions=toll.conditions)),
            chance,
        )
        for (result, toll), chance in spread
    )


def _merged(ends: Iterable[tuple[End, float]]) -> Spread:
    spread: dict[End, float] = defaultdict(float)
    for end, chance in ends:
        spread[end] += chance
    return [each for each in spread.items() if each[1]]


def _plain_spread(state: FightState[Any]) -> Spread | None:
    """The spread of a fight that leaves only wounds, if the quick solver can follow it."""
    specials = getattr(state, "specials", ())
    if any(each.abilities.drains or each.abilities.gives for each in state.fighters) or any(
        each.condition for each in specials
    ):
        return None
    forecast, life = Forecast(state), state.fighters[0].life
    if forecast.exact() is None or forecast.solver is None:
        return None
    return _merged(
        ((RESULTS[outcome] if left else Result.DEFEATED, Toll(life - left)), chance)
        for outcome, chances in forecast.solver.ended.items()
        for left, chance in enumerate(chances)
    )


def _play(start: FightState[Any], random: Random) -> End:
    try:
        last, outcome, _ = play_to_end(start, None, random)
    except TooMuchWorkError:
        return _ending(start, start, None)
    return _ending(start, last, outcome)


def _ending(start: FightState[Any], last: FightState[Any], outcome: Outcome | None) -> End:
    before, after = start.fighters[0], last.fighters[0]
    toll = Toll(
        life=before.life - after.life,
        strength=getattr(before, "strength", 0) - getattr(after, "strength", 0),
        drained=after.wear.drained,
        conditions=tuple(sorted(after.lasting_conditions)),
    )
    return result_of(last, outcome or Outcome.STALEMATE), toll
