"""Runs a rule once for each possible outcome of its dice."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Protocol, TypeVar

from rules.engine.codes import DieCode
from rules.engine.dice import GivenDice, Roll
from rules.engine.fight.events import beats

T = TypeVar("T")
Spread = tuple[tuple[int, float], ...]
"""Each total of a roll, from the lowest, with its chance."""

WORK_OF_A_REPLAY = 1500


class TooMuchWorkError(Exception):
    pass


class Budget:
    """Counts work in units of about one multiplication and addition."""

    def __init__(self, units: float) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchWorkError


class Picker(Protocol):
    def pick(self, turnings: Sequence[tuple[T, float]]) -> T:
        """One of the turnings, each of which comes with its chance."""


class RandomPath:
    """Takes one branch by chance, where a `Path` would take each in turn."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def pick(self, turnings: Sequence[tuple[T, float]]) -> T:
        left = self.random.random()
        for turning, chance in turnings:
            left -= chance
            if left < 0:
                return turning
        return next(turning for turning, chance in reversed(turnings) if chance)


class Path:
    """The branches that one run of a rule takes.

    At a new branching point it takes the first branch, and queues the others for later runs.
    """

    def __init__(self, script: tuple[int, ...], later: list[tuple[int, ...]]) -> None:
        self.chance = 1.0
        self._script, self._later, self._depth = script, later, 0

    def pick(self, turnings: Sequence[tuple[T, float]]) -> T:
        branches = [branch for branch in turnings if branch[1] > 0]
        if self._depth == len(self._script):
            self._later += [(*self._script, other) for other in range(1, len(branches))]
            self._script += (0,)
        picked, chance = branches[self._script[self._depth]]
        self.chance *= chance
        self._depth += 1
        return picked


def all_outcomes(run: Callable[[Path], T], budget: Budget) -> Iterator[tuple[float, T]]:
    """Call `run` once for each possible path, and yield the path's chance with the result."""
    later: list[tuple[int, ...]] = [()]
    while later:
        budget.spend(WORK_OF_A_REPLAY)
        path = Path(later.pop(), later)
        result = run(path)
        yield path.chance, result


class EveryTotal(GivenDice):
    """Dice that use the given faces first. After those, each roll branches into all its totals."""

    def __init__(self, path: Picker, faces: Sequence[int] = ()) -> None:
        super().__init__(faces)
        self.path = path

    def roll(self, code: DieCode, purpose: str = "", by: str = "") -> Roll:
        if self.left:
            return super().roll(code, purpose, by)
        each, more = divmod(self.path.pick(spread_of(code.dice, code.sides)), code.dice)
        return Roll(code, (each + 1,) * more + (each,) * (code.dice - more))


@lru_cache(maxsize=256)
def spread_of(dice: int, sides: int = 6) -> Spread:
    counts = [1]
    for _ in range(dice):
        counts = [sum(counts[max(0, end - sides) : end]) for end in range(1, len(counts) + sides)]
    return tuple((total, count / sides**dice) for total, count in enumerate(counts, dice))


def chance_to_beat(own: Spread, lead: int, other: Spread) -> float:
    """The chance that one roll, with `lead` added, beats another."""
    below = list(accumulate((chance for _, chance in other), initial=0.0))

    def beaten(total: int) -> int:
        return bisect_left(other, True, key=lambda each: not beats(total, each[0]))

    if beaten(own[0][0] + lead) == len(other):
        return 1.0
    return sum(chance * below[beaten(total + lead)] for total, chance in own)
