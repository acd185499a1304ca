"""Places the sections of a book on a map, in rows that run down from the start."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from rules.engine import graphs

ACROSS, DOWN = 124, 80
"""From the middle of one section's box to the next."""
LONGEST_ROW = 24
WIDEST = 80
"""In boxes. A book whose links go everywhere comes out wider, and is easier to read in rows."""

Point = tuple[int, int]
Link = tuple[int, int]
"""From one section to another, by their places in the book."""


class Layout(Struct, frozen=True):
    places: list[Point]
    bends: list[tuple[Link, list[Point]]] = []
    """The points that a long link passes through, to go around the boxes. It is named downward."""


def untangled(size: int, start: int, links: list[Link]) -> Layout:
    """A layout with few crossings. For a tangled book it can take many seconds."""
    # Imported here, so that workers that never need it save the memory.
    from fast_sugiyama import from_edges

    rank = {section: place for place, section in enumerate(_reading_order(size, start, links))}
    downward = sorted({(a, b) if rank[a] < rank[b] else (b, a) for a, b in links if a != b})
    # A section's id is negative, since the library numbers the bends from the count of nodes up.
    edges = [(-1 - above, -1 - below) for above, below in downward]
    options: dict[str, Any] = {"dummy_vertices": True, "dummy_size": 0.15, "transpose": False}
    parts = from_edges(edges, vertex_spacing=ACROSS, check_layout=False, **options) if edges else []
    places: dict[int, Point] = {}
    bends: list[tuple[Link, list[Point]]] = []
    left = 0
    for positions, _, _, steps in sorted(parts, key=lambda part: -len(part[0])):
        xs, ys = zip(*(point for _, point in positions), strict=True)
        least, top = min(xs), max(ys)
        points = {
            int(node): (left + round(x - least), round((top - y) / ACROSS) * DOWN)
            for node, (x, y) in positions
        }
        places |= {-1 - node: point for node, point in points.items() if node < 0}
        bends += _bends([(int(a), int(b)) for a, b in steps or ()], points)
        left += round(max(xs) - least) + ACROSS
    if left > WIDEST * ACROSS:
        return by_distance(size, start, links)
    below = max((y + DOWN for _, y in places.values()), default=0)
    places |= _in_rows([[each for each in range(size) if each not in places]], below)
    return Layout([places[each] for each in range(size)], bends)


def by_distance(size: int, start: int, links: list[Link]) -> Layout:
    """A quick layout: a row for each number of turns from the start, and one for the rest."""
    distances = graphs.reachable([start], _targets(links).__getitem__)
    rows: dict[int, list[int]] = defaultdict(list)
    for section in [*distances, *(each for each in range(size) if each not in distances)]:
        rows[distances.get(section, size)].append(section)
    places = _in_rows(list(rows.values()), 0)
    return Layout([places[each] for each in range(size)])


def _targets(links: list[Link]) -> dict[int, list[int]]:
    targets = defaultdict(list)
    for source, target in links:
        targets[source].append(target)
    return targets


def _reading_order(size: int, start: int, links: list[Link]) -> list[int]:
    """Each section before those that it leads to; and within a loop, the nearest first."""
    targets = _targets(links).__getitem__
    distances = graphs.reachable([start], targets)
    loops = reversed(list(graphs.components([start, *range(size)], targets)))
    return [each for loop in loops for each in sorted(loop, key=lambda n: distances.get(n, size))]


def _bends(steps: list[Link], points: dict[int, Point]) -> list[tuple[Link, list[Point]]]:
    onward, found = {source: target for source, target in steps if source >= 0}, []
    for source, node in (step for step in steps if step[0] < 0 <= step[1]):
        passed = []
        while node >= 0:
            passed.append(points[node])
            node = onward[node]
        found.append(((-1 - source, -1 - node), passed))
    return found


def _in_rows(rows: list[list[int]], top: int) -> dict[int, Point]:
    cut = (row[at : at + LONGEST_ROW] for row in rows for at in range(0, len(row), LONGEST_ROW))
    return {
        section: (column * ACROSS, top + depth * DOWN)
        for depth, row in enumerate(cut)
        for column, section in enumerate(row)
    }
