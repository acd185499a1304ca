"""The chance that the blind reader and the best one win a book, and what happens to each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from rules.engine.adventures import steps
from rules.engine.adventures.book import Book
from rules.engine.adventures.odds.exact import Solution
from rules.engine.adventures.odds.fights import Fights
from rules.engine.adventures.odds.heroes import starters_of
from rules.engine.adventures.odds.learning import LearnedPolicy
from rules.engine.adventures.odds.sheets import Stock
from rules.engine.adventures.odds.walks import Policy, Tally, blind_policy, walk
from rules.engine.adventures.odds.world import Fate, Node, World
from rules.engine.adventures.progress import Ending
from rules.engine.errors import RuleError
from rules.engine.fight.events import Outcome
from rules.engine.odds.branching import TooMuchWorkError
from rules.engine.odds.result import Odds

MOST_STATES = 200_000
"""For the best reader. The blind one is quicker to simulate than to solve at that size."""
MOST_BLIND_STATES = 50_000
LEARNING_PLAYS = 4000
PLAYS_FOR_DETAIL = 2000
"""The plays behind a tally, where the chance itself is exact."""
ONLY_FIGHTS = "Effects that are only in the prose are not counted: these odds count its fights."


@dataclass(frozen=True)
class Chance:
    win: float
    exact: bool
    interval: tuple[float, float]
    tally: Tally


class Balance:
    """`hero` is as for `starters_of`. With `plays_rounds`, nothing is solved or forgotten."""

    def __init__(
        self, book: Book, stock: Stock, hero: str = "", *, plays_rounds: bool = False
    ) -> None:
        book.require_playable()
        every_step = [step for section in book.sections.values() for step in section.steps]
        if book.head.is_refereed:
            raise RuleError("A refereed adventure has no lone reader to give odds for.")
        if not any(isinstance(s, steps.End) and s.ending == Ending.WON for s in every_step):
            raise RuleError("Mark a winning section with @end win first.")
        has_prose_effects = any(isinstance(s, steps.Suggestion) and s.is_inline for s in every_step)
        self.notes = [ONLY_FIGHTS] if has_prose_effects else []
        self.starters = starters_of(book, hero, stock)
        self.world = World(book, stock, Fights(plays_rounds=plays_rounds))
        self._sheets, self._bounds = list(self.starters), list(accumulate(self.starters.values()))

    def blind(self) -> Chance:
        if solution := self._solve(MOST_BLIND_STATES, is_blind=True):
            return self._exact(solution, blind_policy)
        return self._estimate(blind_policy)

    def best(self) -> Chance:
        """If it is not exact, it is the chance of a way that was learned, and so at least that."""
        if solution := self._solve(MOST_STATES, is_blind=False):
            return self._exact(solution, lambda node, acts, random: solution.best[node])
        policy, random = LearnedPolicy(self.world), Random(-1)
        for play in range(LEARNING_PLAYS):
            policy.learn(self._draw_start(random), random, play / LEARNING_PLAYS)
        return self._estimate(policy, policy.forget_play)

    def _solve(self, most_states: int, *, is_blind: bool) -> Solution | None:
        world = self.world
        if world.fights.plays_rounds:
            return None
        if world.is_full:
            world.nodes.clear()
        world.most_nodes = len(world.nodes) + most_states + len(world.book.sections) * len(Fate)
        with suppress(TooMuchWorkError):
            return Solution(world, self._starts(), most_states, is_blind=is_blind)
        # A simulation gains little from more, and would keep them all in memory.
        if len(world.nodes) > MOST_BLIND_STATES:
            world.nodes.clear()
        world.most_nodes = MOST_BLIND_STATES
        return None

    def _starts(self) -> dict[Node, float]:
        starts: dict[Node, float] = {}
        for sheet, chance in self.starters.items():
            if self.world.is_full:
                raise TooMuchWorkError
            node = self.world.start(sheet)
            starts[node] = starts.get(node, 0) + chance
        return starts

    def _exact(self, solution: Solution, policy: Policy) -> Chance:
        win = min(1.0, sum(solution.chance[node] * share for node, share in self._starts().items()))
        tally, random = Tally(), Random(0)
        # Where plays go on for long, fewer of them have to do.
        while tally.plays < PLAYS_FOR_DETAIL and tally.acts < 500 * PLAYS_FOR_DETAIL:
            walk(self.world, self._draw_start(random), policy, random, tally)
        return Chance(win, True, (win, win), tally)

    def _estimate(self, policy: Policy, before_each: Callable[[], None] = lambda: None) -> Chance:
        tally, random = Tally(), Random(0)
        while True:
            before_each()
            walk(self.world, self._draw_start(random), policy, random, tally)
            odds = Odds(endings={Outcome.WON: tally.wins}, runs=tally.plays)
            if odds.final:
                return Chance(odds.win, False, odds.interval, tally)

    def _draw_start(self, random: Random) -> Node:
        (sheet,) = random.choices(self._sheets, cum_weights=self._bounds)
        return self.world.start(sheet)
