"""The conditions of `@if`: whether one holds, and what to tell a reader if it does not."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

from msgspec import Struct

from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.progress import Memory, Page, Result
from rules.engine.codes import code_of
from rules.engine.names import find_name
from rules.engine.words import listed

COMPARISONS = {
    "<": (operator.lt, "below {}"),
    "<=": (operator.le, "{} or less"),
    "=": (operator.eq, "exactly {}"),
    "!=": (operator.ne, "other than {}"),
    ">=": (operator.ge, "{} or more"),
    ">": (operator.gt, "above {}"),
}


class Situation(NamedTuple):
    adventurer: Adventurer
    page: Page
    memory: Memory


class BaseCondition(Struct, frozen=True, omit_defaults=True, tag_field="if", tag=str.lower):
    IS_SECRET: ClassVar[bool] = False
    """Whether a choice that fails on it is hidden, rather than shown shut."""

    def holds(self, now: Situation) -> bool:
        raise NotImplementedError

    def shortfall(self, now: Situation, wanted: bool = True) -> str | None:
        """Why it is not as `wanted`, for the reader: blank if it is, and None if that is secret."""
        if self.holds(now) == wanted:
            return ""
        if self.IS_SECRET:
            return None
        return f"needs {self}" if wanted else f"not with {self}"

    def leaves(self) -> Iterator["BaseCondition"]:
        """The simple conditions that it is made of."""
        yield self


class Has(BaseCondition, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return str(self.amount)

    def holds(self, now: Situation) -> bool:
        count = self.amount.count
        return now.adventurer.holding(self.amount) >= (count if isinstance(count, int) else 1)


class Knows(BaseCondition, frozen=True):
    name: str

    def __str__(self) -> str:
        return self.name

    def holds(self, now: Situation) -> bool:
        return bool(find_name(self.name, now.adventurer.knowledge()))


class Is(BaseCondition, frozen=True):
    name: str

    def holds(self, now: Situation) -> bool:
        names = now.adventurer.descriptions()
        # “Giant” is true of a Giant (7-10 ft).
        return bool(find_name(self.name, [*names, *(re.sub(r" \(.*", "", n) for n in names)]))

    def shortfall(self, now: Situation, wanted: bool = True) -> str | None:
        return "" if self.holds(now) == wanted else f"{'only' if wanted else 'not'} if {self.name}"


class Compares(BaseCondition, frozen=True):
    """One of the character's numbers against a figure."""

    score: str
    label: str
    sign: str
    value: int
    in_pips: bool = False

    def __str__(self) -> str:
        figure = code_of(self.value) if self.in_pips else self.value
        return f"{self.label} {COMPARISONS[self.sign][1].format(figure)}"

    def holds(self, now: Situation) -> bool:
        return bool(COMPARISONS[self.sign][0](now.adventurer.score(self.score), self.value))


class Counts(BaseCondition, frozen=True):
    """A counter against a figure. A codeword is noted while its count is not 0."""

    IS_SECRET = True

    codeword: str
    sign: str = "!="
    value: int = 0

    def holds(self, now: Situation) -> bool:
        count = now.memory.codewords.get(self.codeword, 0)
        return bool(COMPARISONS[self.sign][0](count, self.value))


class Visited(BaseCondition, frozen=True):
    IS_SECRET = True

    section: str

    def holds(self, now: Situation) -> bool:
        return self.section in now.memory.visited


class Rolled(BaseCondition, frozen=True):
    IS_SECRET = True

    low: int
    high: int

    def holds(self, now: Situation) -> bool:
        return now.page.rolled is not None and self.low <= now.page.rolled <= self.high


class Went(BaseCondition, frozen=True):
    """How the section's latest test or fight went. To spare is also to win."""

    IS_SECRET = True

    result: Result

    def holds(self, now: Situation) -> bool:
        is_merciful_win = (self.result, now.page.fight) == (Result.WON, Result.SPARED)
        return is_merciful_win or self.result in (now.page.test, now.page.fight)


class Not(BaseCondition, frozen=True):
    condition: "Condition"

    def holds(self, now: Situation) -> bool:
        return not self.condition.holds(now)

    def shortfall(self, now: Situation, wanted: bool = True) -> str | None:
        return self.condition.shortfall(now, not wanted)

    def leaves(self) -> Iterator[BaseCondition]:
        return self.condition.leaves()


class Joined(BaseCondition, frozen=True):
    """Conditions joined by `and`, or with `is_either` by `or`."""

    conditions: "tuple[Condition, ...]"
    is_either: bool = False

    def holds(self, now: Situation) -> bool:
        return (any if self.is_either else all)(each.holds(now) for each in self.conditions)

    def shortfall(self, now: Situation, wanted: bool = True) -> str | None:
        if self.holds(now) == wanted:
            return ""
        reasons = [each.shortfall(now, wanted) for each in self.conditions]
        if None in reasons:
            return None
        first, *rest = dict.fromkeys(filter(None, reasons))
        if first.startswith(("needs ", "only if ")):
            rest = [reason.removeprefix("needs ").removeprefix("only if ") for reason in rest]
        return listed([first, *rest], "or" if self.is_either == wanted else "and")

    def leaves(self) -> Iterator[BaseCondition]:
        for each in self.conditions:
            yield from each.leaves()


Condition = Has | Knows | Is | Compares | Counts | Visited | Rolled | Went | Not | Joined


def settled(condition: BaseCondition, known: Callable[[BaseCondition], bool | None]) -> bool | None:
    """Whether a condition holds, going by what is `known` of its leaves. None if it may or not."""
    if isinstance(condition, Not):
        inner = settled(condition.condition, known)
        return None if inner is None else not inner
    if isinstance(condition, Joined):
        parts = [settled(each, known) for each in condition.conditions]
        if condition.is_either in parts:
            return condition.is_either
        return None if None in parts else not condition.is_either
    return known(condition)
