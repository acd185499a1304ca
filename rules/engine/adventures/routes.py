"""A book as a graph: each step with what must hold for it, and the links between sections."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.engine import graphs
from rules.engine.adventures import steps
from rules.engine.adventures.book import Book, Section
from rules.engine.adventures.conditions import Condition, Joined, Not
from rules.engine.adventures.progress import Ending
from rules.engine.adventures.steps import Step


class Placed(NamedTuple):
    """A step, with the guards that it is under."""

    section: str
    place: int
    step: Step
    guards: tuple[Condition, ...] = ()
    is_once: bool = False
    choice: int | None = None
    """The place of the choice or suggestion whose step it is."""

    @property
    def target(self) -> str:
        return getattr(self.step, "target", "")


def placed_steps(section: Section) -> Iterator[Placed]:
    spans: list[tuple[int, Placed]] = []
    """The last place of each span that is open, and what holds within it."""
    for place, step in enumerate(section.steps):
        while spans and spans[-1][0] < place:
            spans.pop()
        around = spans[-1][1] if spans else Placed(section.name, place, step)
        placed = around._replace(place=place, step=step)
        yield placed
        if isinstance(step, steps.Skip):
            spans = _at_else(spans, placed, place + step.span)
        elif span := getattr(step, "span", 0):
            spans.append((place + span, _within(placed)))


def _within(placed: Placed) -> Placed:
    match step := placed.step:
        case steps.If():
            return placed._replace(guards=(*placed.guards, step.condition))
        case steps.Once():
            return placed._replace(is_once=True)
        case steps.Choice():
            guards, is_once = placed.guards + step.needs, placed.is_once or step.is_once
            return placed._replace(guards=guards, is_once=is_once, choice=placed.place)
    return placed._replace(choice=placed.place)


def _at_else(spans: list[tuple[int, Placed]], skip: Placed, last: int) -> list[tuple[int, Placed]]:
    """The open spans once those of an `@if` have given way to that of its `@else`."""
    outer = [span for span in spans if span[0] > skip.place]
    around = outer[-1][1] if outer else Placed(skip.section, skip.place, skip.step)
    own = skip.guards[len(around.guards) :]
    guards = (*around.guards, Not(Joined(own))) if own else around.guards
    return [*outer, (last, around._replace(guards=guards))]


class Routes:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.steps = {name: list(placed_steps(each)) for name, each in book.sections.items()}
        self.links = {
            name: [each for each in placed if each.target in book.sections]
            for name, placed in self.steps.items()
        }
        start = [book.head.start] if book.head.start in book.sections else []
        self.reached = graphs.reachable(start, self.targets)

    def targets(self, name: str) -> list[str]:
        return [link.target for link in self.links[name]]

    @cached_property
    def components(self) -> list[list[str]]:
        """The sections that can be reached, by their loops, each after those that it leads to."""
        return list(graphs.components(self.reached, self.targets))

    def is_loop(self, component: list[str]) -> bool:
        return len(component) > 1 or component[0] in self.targets(component[0])

    def distances_to(self, *endings: Ending) -> dict[str, int]:
        """For each section from which one of these endings can be reached, the fewest links."""
        sources = defaultdict(list)
        for name in self.links:
            for target in self.targets(name):
                sources[target].append(name)
        goals = (
            name
            for name, section in self.book.sections.items()
            if any(isinstance(s, steps.End) and s.ending in endings for s in section.steps)
        )
        return graphs.reachable(goals, sources.__getitem__)
