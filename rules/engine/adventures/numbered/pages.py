"""Takes the page numbers and running heads off a document whose pages are marked."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.adventures.parsing.links import LINKS

LEAST_PAGES = 3
LEAST_SHARE = 0.4
"""Of the pages. Left and right ones often have different heads."""
LINES_AT_EDGE = 2
PAGE_NUMBER = re.compile(
    r"(?i)[-–—\\\[( ]*(?:page |p\. ?)?([0-9]{1,4})(?: ?(?:of|/) ?[0-9]{1,4})?[-–—\\\]) ]*"
)
_RANGE = re.compile(r"[0-9]{1,4} ?[-–] ?[0-9]{1,4}")
_NUMBERED_SECTION = re.compile(r"(?i)(?:section|paragraph|§) ?[0-9]+\W*")

Place = tuple[int, int]
"""A page, and a line on it."""


@dataclass
class Pages:
    lines: list[str]
    page_numbers: list[int] = field(default_factory=list)
    running_heads: list[str] = field(default_factory=list)


def without_page_marks(pages: list[list[str]]) -> Pages:
    """All the lines, but for those that come again at the top or foot of page after page."""
    least = max(LEAST_PAGES, LEAST_SHARE * len(pages))
    edges = {place: pages[place[0]][place[1]] for place in _edges(pages)}
    numbers = _page_numbers(edges, min(least, max(2, len(pages))))
    times = Counter(edges.values())
    shapes = {
        at: text if times[text] >= least else _shape(text, at[0])
        for at, text in edges.items()
        if _is_head(text)
    }
    counts = Counter(shapes.values())
    heads = {at: edges[at] for at, shape in shapes.items() if counts[shape] >= least}
    kept = (
        line
        for page, lines in enumerate(pages)
        for index, line in enumerate(lines)
        if (page, index) not in numbers and (page, index) not in heads
    )
    first_of_each = {shapes[at]: heads[at] for at in reversed(heads) if at not in numbers}
    return Pages(list(kept), sorted(numbers.values()), list(first_of_each.values()))


def _edges(pages: list[list[str]]) -> Iterator[Place]:
    """The outermost lines come last, so that they win where a page has a number twice."""
    for page, lines in enumerate(pages):
        filled = [index for index, line in enumerate(lines) if line]
        for depth in reversed(range(min(LINES_AT_EDGE, len(filled)))):
            yield from ((page, filled[depth]), (page, filled[-1 - depth]))


def _page_numbers(edges: dict[Place, str], least: float) -> dict[Place, int]:
    """The numbers that keep step with the pages, one for each."""
    matches = ((place, PAGE_NUMBER.fullmatch(text)) for place, text in edges.items())
    numbers = {place: int(found[1]) for place, found in matches if found}
    offsets = Counter(number - page for (page, _), number in numbers.items())
    offset, count = offsets.most_common(1)[0] if offsets else (0, 0)
    by_page = {at[0]: at for at, number in numbers.items() if number - at[0] == offset}
    return {at: numbers[at] for at in by_page.values()} if count >= least else {}


def _shape(text: str, page: int) -> str:
    """What a running head has the same on every page: all but a number that keeps step."""
    if _RANGE.fullmatch(text):
        return "range"
    if _RANGE.match(text) or re.search(rf"{_RANGE.pattern}\Z", text):
        return _RANGE.sub("range", text)
    return re.sub("[0-9]{1,4}", lambda number: str(int(number[0]) - page), text, count=1)


def _is_head(text: str) -> bool:
    """Whether a line could be a running head: words that are no heading, link or whole sentence."""
    if _RANGE.fullmatch(text):
        return True
    is_words = any(map(str.isalpha, text)) and not text.endswith((".", "?", "!", ":"))
    return is_words and not (_NUMBERED_SECTION.fullmatch(text) or LINKS.search(text))
