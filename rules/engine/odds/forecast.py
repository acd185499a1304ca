"""Gives a fight's odds: exact where that is cheap enough, and otherwise estimated."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

from msgspec.structs import replace

from rules.engine.fight.choices import Choice
from rules.engine.fight.fighter import Side
from rules.engine.fight.gamebook import GamebookFight
from rules.engine.fight.registry import get_system
from rules.engine.fight.state import FightState
from rules.engine.odds import engine_runs
from rules.engine.odds.best_play import BestPlay
from rules.engine.odds.branching import Budget, TooMuchWorkError
from rules.engine.odds.chain import Chain
from rules.engine.odds.estimate import add_runs, estimate
from rules.engine.odds.exact import Solver
from rules.engine.odds.gamebook import GamebookChain
from rules.engine.odds.result import Odds
from rules.engine.terms import Score, SystemName

WORK = 3_000_000
"""The most work for one exact figure, in `Budget`'s units."""
ESTIMATE_WORK = 3 * WORK
MOST_SHOTS = 3
"""With more shots left than this the odds are estimated, as each shot multiplies the work."""
MOST_DICE = 20
"""A fight in which an attack, its damage or a defence has more dice than this gets no odds."""


class Forecast:
    """The odds from one state. Work done for one choice is reused for the next."""

    def __init__(self, state: FightState[Any], work: float = WORK) -> None:
        self.state, self.work = state, work
        plain = state.without_abilities()
        self.needs_engine = plain is None
        """Whether a power, a condition or an ally is beyond what a chain can follow."""
        state = plain or state
        self.lives = tuple(fighter.life for fighter in state.fighters)
        self.chain: Chain = resolve_name(get_system(state.system).odds_chain)(state, Budget(work))
        self.hero = None if self.needs_engine else _lone_hero(state)
        self.solver = None if self.hero is None else Solver(self.hero)

    @property
    def can_be_gone_on_from(self) -> bool:
        """True of a Gamebook party.

        An exact figure's budget must not depend on what came before, and C&K's exchanges are
        remembered already.
        """
        is_estimated = self.hero is None and not self.needs_engine
        return is_estimated and isinstance(self.chain, GamebookChain)

    def go_on_from(self, earlier: Chain) -> None:
        """Use the situations that were worked out earlier in the same fight, if they still hold."""
        now = self.chain.origin
        if self.can_be_gone_on_from and type(earlier.origin) is type(now) and earlier.leads_to(now):
            self.chain, earlier.origin = earlier, now

    def odds(self, choice: Choice | None = None, *, best_play: bool = False) -> Odds:
        return self.exact(choice, best_play=best_play) or self.estimate(choice)

    def exact(self, choice: Choice | None = None, *, best_play: bool = False) -> Odds | None:
        """The exact odds. None for a party, or where they would be too much work."""
        if self.solver is None or _has_too_many_dice(self.state):
            return None
        self.chain.budget.left = self.work
        try:
            odds = self.solver.odds(self.chain.start(choice), self.lives)
        except TooMuchWorkError:
            self.solver = None
            return None
        return replace(odds, best_play=self._best_play()) if best_play else odds

    def estimate(
        self,
        choice: Choice | None = None,
        so_far: Odds | None = None,
        enough: Callable[[], bool] | None = None,
    ) -> Odds:
        """Add runs to an estimate until it is final, or `enough` says to stop for now."""

        def refill() -> bool:
            self.chain.budget.left = ESTIMATE_WORK
            return enough is not None and enough()

        if _has_too_many_dice(self.state):
            return Odds(too_large=True)
        if self.needs_engine:
            run = partial(engine_runs.play_in_engine, self.state, choice)
            return add_runs(run, so_far or Odds(tolerance=engine_runs.TOLERANCE), refill)
        self.chain.budget.left = ESTIMATE_WORK
        return estimate(self.chain.start(choice), self.lives, so_far or Odds(), refill)

    def _best_play(self) -> float | None:
        chain, hero = self.chain, self.hero
        if (
            isinstance(chain, GamebookChain)
            and hero is not None
            and "strength" in self.state.HABITS
            and not cast(GamebookFight, self.state).drains(Score.STRENGTH)
        ):
            chain.budget.left = self.work
            with suppress(TooMuchWorkError):
                return BestPlay(chain, hero, self.lives).chance(self.state.fighters[hero].strength)
        return None


def _has_too_many_dice(state: FightState[Any]) -> bool:
    standing = (fighter for fighter in state.fighters if fighter.standing)
    return any(fighter.most_dice > MOST_DICE for fighter in standing)


def _lone_hero(state: Any) -> int | None:
    """The hero's index among the fighters, if the fight is one that can be solved exactly."""
    heroes = state.standing(Side.HEROES)
    if len(heroes) != 1 or set(getattr(state, "deciding", ())) - {heroes[0].id}:
        return None
    if state.system == SystemName.CRUSADERS:
        held = heroes[0].in_hand
        shots = held and heroes[0].shots_left(held)
        if len(state.standing(Side.FOES)) > 1 or (shots or 0) > MOST_SHOTS:
            return None
    place: int = state.fighters.index(heroes[0])
    return place
