"""Finds the loops that give money, things or initial points without bound."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from math import inf

from rules.engine import graphs
from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.book import Problem, ProblemKind
from rules.engine.adventures.conditions import (
    COMPARISONS,
    BaseCondition,
    Compares,
    Counts,
    Has,
    Joined,
    Visited,
    settled,
)
from rules.engine.adventures.routes import Placed, Routes
from rules.engine.codes import DieCode
from rules.engine.names import name_words
from rules.engine.story_line import Kind

MOST_SEARCHED = 200
"""The sections that are searched for a loop which takes back less than it gives."""


def endless_gains(routes: Routes) -> Iterator[Problem]:
    for component in routes.components:
        if routes.is_loop(component):
            yield from _Loop(routes, component).problems()


def _stock_of(amount: Amount) -> Hashable:
    """What an amount is of, or None for points that a bound keeps from piling up."""
    if amount.kind == Kind.THING:
        return amount.group or name_words(amount.name)
    return amount.kind if amount.kind == Kind.MONEY or amount.is_initial else None


def _mean(amount: Amount) -> float:
    count = amount.count
    return (count.lowest + count.highest) / 2 if isinstance(count, DieCode) else count or inf


class _Loop:
    """Sections that all lead to each other, as they are after very many times round."""

    def __init__(self, routes: Routes, names: list[str]) -> None:
        self.steps = [each for name in names for each in routes.steps[name]]
        self.names = set(names)
        self.raised, self.lowered = set[Hashable](), set[Hashable]()
        for each in self.steps:
            self._note_direction(each)
        self.repeating = [each for each in self.steps if self._repeats(each)]
        self.losses: dict[tuple[str, int | None], dict[Hashable, float]] = defaultdict(dict)
        """What each section, and each of its choices, is sure to take."""
        for each in self.repeating:
            if isinstance(each.step, steps.Lose) and (each.choice is not None or not each.guards):
                taken, amount = self.losses[each.section, each.choice], each.step.amount
                taken[_stock_of(amount)] = taken.get(_stock_of(amount), 0) + _mean(amount)
        self.links: dict[str, list[Placed]] = defaultdict(list)
        for each in self.repeating:
            if each.target in self.names:
                self.links[each.section].append(each)
        self._free_loops: dict[Hashable, dict[str, int]] = {}

    def problems(self) -> Iterator[Problem]:
        for each in self.repeating:
            step = each.step
            if not (isinstance(step, steps.Gain | steps.Offer) and _stock_of(step.amount)):
                continue
            is_free = isinstance(step, steps.Offer) and not (step.is_once or step.price)
            if is_free or (isinstance(step, steps.Gain) and self._piles_up(each, step.amount)):
                message = f"A reader can come round for {step.amount} without end. Add @once."
                yield Problem(ProblemKind.ENDLESS_GAIN, each.section, step.line, message)

    def _note_direction(self, placed: Placed) -> None:
        match step := placed.step:
            case steps.Note():
                is_lowered = step.change < 0 or step.value is not None
                (self.lowered if is_lowered else self.raised).add(step.codeword)
            case steps.Gain() if not placed.is_once:
                self.raised.add(_stock_of(step.amount))
            case steps.Lose():
                self.lowered.add(_stock_of(step.amount))

    def _repeats(self, placed: Placed) -> bool:
        return not placed.is_once and settled(Joined(placed.guards), self._in_the_end) is not False

    def _in_the_end(self, leaf: BaseCondition) -> bool | None:
        """What a condition comes to once all that only rises, or only falls, has done so."""
        if isinstance(leaf, Visited):
            return leaf.section in self.names or None
        if isinstance(leaf, Has):
            stock, sign, value = _stock_of(leaf.amount), ">", 0
        elif isinstance(leaf, Counts):
            stock, sign, value = leaf.codeword, leaf.sign, leaf.value
        elif isinstance(leaf, Compares):
            stock, sign, value = leaf.score.removesuffix("_initial"), leaf.sign, leaf.value
        else:
            return None
        if (stock in self.raised) == (stock in self.lowered):
            return None
        is_gone = isinstance(leaf, Has) or (sign, value) == ("!=", 0)
        end = inf if stock in self.raised else 0 if is_gone else -inf
        return bool(COMPARISONS[sign][0](end, value))

    def _piles_up(self, gain: Placed, amount: Amount) -> bool:
        """Whether some way round from a gain takes back less than it gives."""
        stock, start = _stock_of(amount), gain.section
        ways = [way for way in self.links[start] if gain.choice in (None, way.choice)]
        loop_of = self._free_loops_of(stock)
        if any(
            not self._loss(way, stock) and loop_of[way.target] == loop_of[start] for way in ways
        ):
            return True
        queue = sorted((self._loss(way, stock), way.target) for way in ways)
        searched: set[str] = set()
        while queue and len(searched) < MOST_SEARCHED:
            lost, name = heappop(queue)
            if lost >= _mean(amount) or name == start:
                return lost < _mean(amount)
            if name not in searched:
                searched.add(name)
                for way in self.links[name]:
                    heappush(queue, (lost + self._loss(way, stock), way.target))
        return False

    def _loss(self, link: Placed, stock: Hashable) -> float:
        """How much of a stock is taken in a link's section, and by its choice."""
        parts = {(link.section, None), (link.section, link.choice)}
        return sum(self.losses.get(part, {}).get(stock, 0) for part in parts)

    def _free_loops_of(self, stock: Hashable) -> dict[str, int]:
        """For each section, the number of its loop among the links that take none of a stock."""
        stock = stock if stock in self.lowered else None
        if stock not in self._free_loops:

            def free(name: str) -> list[str]:
                return [w.target for w in self.links[name] if not (stock and self._loss(w, stock))]

            loops = enumerate(graphs.components(self.names, free))
            self._free_loops[stock] = {name: number for number, loop in loops for name in loop}
        return self._free_loops[stock]
