"""Template filters for an author's pages, and for an adventure's difficulty."""

from collections.abc import Mapping
from math import floor
from typing import Any

from django import template

from rules.engine.adventures.odds.survey import LIFE_BANDS, SKILL_BANDS, difficulty_of
from rules.engine.adventures.odds.words import End, Reader
from rules.engine.adventures.odds.world import Fate
from rules.engine.adventures.writing.outline import Piece
from rules.engine.odds.result import Odds

register = template.Library()
register.filter(difficulty_of)

MOST_BARS, MOST_ENDINGS = 8, 40


@register.filter
def titled(name: str, pieces: Mapping[str, Piece]) -> str:
    return pieces[name].title if name in pieces else name


@register.filter
def at_least(reader: Reader) -> str:
    return f"{floor(reader.interval[0] * 100)}%"


@register.filter
def ends_by_fate(reader: Reader) -> list[tuple[str, list[End]]]:
    """The commonest places at which plays stop, under a heading for each way to stop."""
    headings = {
        Fate.WON: "Wins at",
        Fate.LOST: "Comes to a losing end at",
        Fate.FELL: "Dies or is beaten at",
        Fate.STUCK: "Sticks at",
    }
    groups = (
        (words, [e for e in reader.ends if e.fate == fate]) for fate, words in headings.items()
    )
    return [
        (words, ends[:MOST_BARS] if words == headings[Fate.FELL] else ends[:MOST_ENDINGS])
        for words, ends in groups
        if ends
    ]


@register.filter
def costliest(reader: Reader) -> list[tuple[str, float]]:
    return [each for each in reader.life_lost.items() if each[1] >= 0.05][:MOST_BARS]


@register.filter
def by_skill(grid: list[Odds]) -> list[tuple[Any, list[Odds]]]:
    across = len(LIFE_BANDS)
    return [(band, grid[at * across : (at + 1) * across]) for at, band in enumerate(SKILL_BANDS)]


@register.filter
def widest_margin(grid: list[Odds]) -> int:
    """In points; 0 if every cell is exact."""
    return max(0 if odds.exact else max(1, round(odds.margin * 100)) for odds in grid)


@register.filter
def as_heading(name: str) -> str:
    """A heading whose name this is: “Far bank” for `far-bank`."""
    return name.replace("-", " ").capitalize()
