"""Template filters that put odds into words and charts."""

from math import ceil, floor
from typing import Any

from django import template

from combat.services.player_odds import may_see_odds
from rules.engine.fight.registry import get_system
from rules.engine.odds.result import Odds
from rules.engine.terms import SystemName
from rules.engine.words import percent

register = template.Library()
register.filter(percent)
register.filter("shows_odds_to", may_see_odds)

MOST_BARS = 8


@register.filter
def chance(odds: Odds | None) -> str:
    """The chance to win in words, with its margin if it is an estimate; “…” if not known yet."""
    if odds and odds.too_large:
        return "unknown"
    if odds is None or not odds.is_telling:
        return "…"
    if odds.exact:
        return percent(odds.win)
    low, high = odds.interval
    if not 0.01 <= odds.win <= 0.99:
        return f"over {floor(low * 100)}%" if odds.win > 0.5 else f"under {ceil(high * 100)}%"
    return f"about {odds.win:.0%} ±{max(1, round(odds.margin * 100))}"


@register.filter
def briefly(odds: Odds | None) -> str:
    """`chance` without “about” or a margin of ±1, for use beside a figure that states them."""
    return chance(odds).removeprefix("about ").removesuffix(" ±1")


@register.filter
def differ(choices: list[Any]) -> bool:
    """Whether the choices' chances read differently, so that a figure on each button helps."""
    return len({briefly(choice.odds) for choice in choices}) > 1


@register.filter
def heat(odds: Odds) -> int:
    """The shade of a heat map's cell, from 0 to 5."""
    return round(odds.win * 5)


@register.filter
def tactics(system: SystemName) -> str:
    return get_system(system).odds_tactics


@register.filter
def life_bars(odds: Odds) -> list[tuple[str, float]]:
    """The bars of the chart of life left, as (label, chance): 0, then a few equal ranges."""
    spread = odds.life_left
    most = max(spread, default=0)
    width = max(1, ceil(most / MOST_BARS))
    ranges = [(0, 0), *((low, min(most, low + width - 1)) for low in range(1, most + 1, width))]
    return [
        (
            f"{low}–{high}" if high > low else str(low),
            sum(c for n, c in spread.items() if low <= n <= high),
        )
        for low, high in ranges
    ]


@register.filter
def course(chances: list[float]) -> str:
    """The points of a line in a box 300 wide and 60 high, from 0% at its foot to 100%."""
    step = 290 / max(1, len(chances) - 1)
    return " ".join(
        f"{5 + place * step:.1f},{55 - 50 * each:.1f}" for place, each in enumerate(chances)
    )
