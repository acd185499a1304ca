"""Builds the map of a draft: a box for each section, and a curve for each link."""

from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise

from haven.jobs import Jobs
from rules.engine.adventures import steps
from rules.engine.adventures.book import Book, Problem, Section
from rules.engine.adventures.odds.words import Reader
from rules.engine.adventures.progress import Ending
from rules.engine.adventures.writing import layout
from rules.engine.adventures.writing.layout import Layout, Link, Point
from rules.engine.words import percent

WIDTH, HEIGHT, MARGIN = 108, 42, 70
MOST_AT_ONCE, MOST_UNTANGLED = 60, 4000
"""In links. A map with fewer than the first is untangled in the request, which takes no time."""
_ENDINGS = {Ending.WON: "Win", Ending.LOST: "Loss", Ending.OVER: "End"}
LAYOUTS = Jobs(layout.untangled, Layout, at_once=1, seconds=20)


@dataclass
class Box:
    section: Section
    x: int
    y: int
    is_start: bool
    problems: list[Problem]
    reach: float | None
    """The share of blind plays that come here."""
    sources: list[str] = field(default_factory=list)

    @property
    def ending(self) -> Ending | None:
        endings = {step.ending for step in self.section.steps if isinstance(step, steps.End)}
        return next((ending for ending in Ending if ending in endings), None)

    @property
    def marks(self) -> list[str]:
        """A word for each thing that the map also shows by colour."""
        words = (
            self.is_start and "Start",
            self.section.foes and "Fight",
            self.ending and _ENDINGS[self.ending],
            self.problems and "Problem",
            self.reach is not None and percent(self.reach),
        )
        return [each for each in words if isinstance(each, str)]

    @property
    def reach_width(self) -> int:
        return round((self.reach or 0) * (WIDTH - 8))


@dataclass
class Map:
    boxes: list[Box]
    curves: list[tuple[str, str, str, bool]]
    """Each link's source, target and SVG path, and whether it leads back up."""
    width: int
    height: int
    is_pending: bool


def map_of(book: Book, blind: Reader | None) -> Map:
    names = {name: place for place, name in enumerate(book.sections)}
    links = [
        (names[name], names[target])
        for name, section in book.sections.items()
        for target in section.links
        if target in names
    ]
    placed, is_pending = _layout(len(names), names.get(book.head.start, 0), links)
    problems = defaultdict(list)
    for problem in book.problems:
        problems[problem.section].append(problem)
    boxes = [
        Box(
            each,
            x,
            y,
            each.name == book.head.start,
            problems[each.name],
            blind.reached.get(each.name, 0) if blind else None,
        )
        for each, (x, y) in zip(book.sections.values(), placed.places, strict=True)
    ]
    bends, curves = dict(placed.bends), []
    for source, target in links:
        boxes[target].sources.append(boxes[source].section.name)
        between = bends.get((source, target)) or bends.get((target, source), [])[::-1]
        start, end = placed.places[source], placed.places[target]
        path = _curve(start, between, end)
        curves.append(
            (boxes[source].section.name, boxes[target].section.name, path, end[1] <= start[1])
        )
    points = [*placed.places, *(point for each in bends.values() for point in each)]
    width, height = (max(each) + 2 * MARGIN for each in zip(*points, strict=True))
    return Map(boxes, curves, width, height, is_pending)


def _layout(size: int, start: int, links: list[Link]) -> tuple[Layout, bool]:
    if len(links) <= MOST_AT_ONCE:
        return layout.untangled(size, start, links), False
    if len(links) > MOST_UNTANGLED:
        return layout.by_distance(size, start, links), False
    name = sha256(ascii((size, start, links)).encode()).hexdigest()
    status = LAYOUTS.ask(name, lambda: (size, start, links))
    return status.result or layout.by_distance(size, start, links), not status.is_over


def _curve(start: Point, between: list[Point], end: Point) -> str:
    """From the edge of one box to that of the other. A way back is set a little to the side."""
    edge = HEIGHT // 2
    if start[1] == end[1]:
        y, (left, right) = start[1] + edge, (start[0] - 14, end[0] + 14)
        return f"M{left} {y}C{left} {y + 30} {right} {y + 30} {right} {y}"
    sign, aside = (1, 0) if end[1] > start[1] else (-1, 16)
    points = [(start[0] + aside, start[1] + sign * edge)]
    points += [(x + aside // 3, y + side * edge) for x, y in between for side in (-sign, sign)]
    points.append((end[0] + aside, end[1] - sign * edge))
    path = f"M{points[0][0]} {points[0][1]}"
    for (x, y), (to_x, to_y) in pairwise(points):
        middle = (y + to_y) // 2
        path += f"V{to_y}" if x == to_x else f"C{x} {middle} {to_x} {middle} {to_x} {to_y}"
    return path
