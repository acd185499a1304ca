"""The chance that the blind reader and the best one win a book, and what happens to each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rules.engine.adventures import steps
from rules.engine.adventures.book import Book
from rules.engine.adventures.odds.exact import Solution
from rules.engine.adventures.odds.fights import Fights
from rules.engine.adventures.odds.heroes import Scores, Starters, starters_of
from rules.engine.adventures.odds.learning import LearnedPolicy
from rules.engine.adventures.odds.sheets import Stock
from rules.engine.adventures.odds.walks import Policy, Tally, blind_policy, walk
from rules.engine.adventures.odds.world import Fate, Node, World
from rules.engine.adventures.progress import Ending
from rules.engine.errors import RuleError
from rules.engine.fight.events import Outcome
from rules.engine.odds.branching import TooMuchWorkError
from rules.engine.odds.result import RUNS_BETWEEN_LOOKS, Odds

MOST_STATES = 200_000
"""For the best reader. The blind one is quicker to simulate than to solve at that size."""
MOST_BLIND_STATES = 50_000
LEARNING_PLAYS = 4000
PLAYS_FOR_DETAIL = 2000
"""The plays behind a tally, where the chance itself is exact."""
ONLY_FIGHTS = "Effects that are only in the prose are not counted: these odds count its fights."


MOST_PLAYS = 9600
"""What an estimate near 50% takes, to be good to one point."""
SOLVING, LEARNING = 0.3, 0.6
"""The share of a reader's work that is taken as done after each of these."""


@dataclass(frozen=True)
class Chance:
    win: float
    exact: bool
    interval: tuple[float, float]
    tally: Tally
    among: Callable[[Starters], Iterator[Odds]]
    """Gives the odds of some of those who set out, ever closer until they are final."""


class Balance:
    """`hero` is as for `starters_of`. With `plays_rounds`, nothing is solved or forgotten."""

    def __init__(
        self, book: Book, stock: Stock, hero: str = "", *, plays_rounds: bool = False
    ) -> None:
        book.require_playable()
        every_step = list(book.every_step())
        if book.head.is_refereed:
            raise RuleError("A refereed adventure has no lone reader to give odds for.")
        if not any(isinstance(s, steps.End) and s.ending == Ending.WON for s in every_step):
            raise RuleError("Mark a winning section with @end win first.")
        has_prose_effects = any(isinstance(s, steps.Suggestion) and s.is_inline for s in every_step)
        self.notes = [ONLY_FIGHTS] if has_prose_effects else []
        self.starters = starters_of(book, hero, stock)
        self.world = World(book, stock, Fights(plays_rounds=plays_rounds))
        self.on_progress: Callable[[float], None] = lambda share: None
        """It is told often how much of one reader's work is done."""
        self._has_failed = False
        """If so, the nodes remember acts as too much work, which a higher limit may allow."""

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
            self.on_progress(SOLVING + (LEARNING - SOLVING) * play / LEARNING_PLAYS)
        return self._estimate(policy, policy.forget_play)

    def _solve(self, most_states: int, *, is_blind: bool) -> Solution | None:
        world = self.world
        if world.fights.plays_rounds:
            return None
        if world.is_full or self._has_failed:
            world.nodes.clear()
        world.fights.allow(most_states)
        world.most_nodes = len(world.nodes) + most_states + len(world.book.sections) * len(Fate)
        with suppress(TooMuchWorkError):
            return Solution(
                world,
                self._starts(),
                most_states,
                is_blind=is_blind,
                on_progress=lambda share: self.on_progress(SOLVING * share),
            )
        self._has_failed = True
        # A simulation gains little from more, and would keep them all in memory.
        if len(world.nodes) > MOST_BLIND_STATES:
            world.nodes.clear()
        world.most_nodes = MOST_BLIND_STATES
        return None

    def _starts(self) -> list[Node]:
        starts: dict[Node, None] = {}
        for scores in self.starters.scores:
            if self.world.is_full:
                raise TooMuchWorkError
            starts |= {
                self.world.start(sheet): None for sheet, _ in self.starters.sheets_with(scores)
            }
            self.on_progress(0)
        return list(starts)

    def _exact(self, solution: Solution, policy: Policy) -> Chance:
        wins: dict[Scores, float] = {}
        for scores in self.starters.scores:
            sheets = self.starters.sheets_with(scores)
            wins[scores] = sum(solution.chance[self.world.start(s)] * share for s, share in sheets)
            self.on_progress(LEARNING)

        def among(starters: Starters) -> Iterator[Odds]:
            win = sum(wins[scores] * share for scores, share in starters.scores.items())
            yield Odds(endings={Outcome.WON: win / sum(starters.scores.values())})

        win, tally, random = next(among(self.starters)).win, Tally(), Random(0)
        # Where plays go on for long, fewer of them have to do.
        while tally.plays < PLAYS_FOR_DETAIL and tally.acts < 500 * PLAYS_FOR_DETAIL:
            walk(self.world, self._draw_start(random), policy, random, tally)
            self.on_progress(LEARNING + (1 - LEARNING) * tally.plays / PLAYS_FOR_DETAIL)
        return Chance(win, True, (win, win), tally, among)

    def _estimate(self, policy: Policy, before_each: Callable[[], None] = lambda: None) -> Chance:
        def plays(starters: Starters, tally: Tally) -> Iterator[Odds]:
            random, odds = Random(0), None
            while not (odds and odds.final):
                for _ in range(RUNS_BETWEEN_LOOKS):
                    before_each()
                    walk(self.world, self.world.start(starters.draw(random)), policy, random, tally)
                    self.on_progress(LEARNING + (1 - LEARNING) * tally.plays / MOST_PLAYS)
                yield (odds := Odds(endings={Outcome.WON: tally.wins}, runs=tally.plays))

        tally = Tally()
        *_, odds = plays(self.starters, tally)
        return Chance(odds.win, False, odds.interval, tally, lambda some: plays(some, Tally()))

    def _draw_start(self, random: Random) -> Node:
        return self.world.start(self.starters.draw(random))
