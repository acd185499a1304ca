from django import template

from combat.services.prospects import may_see_odds
from rules.engine.odds.forecast import TACTICS
from rules.engine.odds.result import Odds
from rules.engine.terms import SystemName

register = template.Library()
register.filter("shows_odds_to", may_see_odds)

MOST_BARS = 8
TOO_ROUGH = 0.1
ROUNDING = 1e-12


@register.filter
def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - ROUNDING else f"{chance:.0%}"


@register.filter
def chance(odds: Odds | None) -> str:
    if odds and odds.too_large:
        return "unknown"
    if odds is None or odds.margin > TOO_ROUGH:
        return "…"
    if odds.exact:
        return percent(odds.win)
    return f"about {odds.win:.0%} ±{max(1, round(odds.margin * 100))}"


@register.filter
def heat(odds: Odds) -> int:
    return round(odds.win * 5)


@register.filter
def tactics(system: SystemName) -> str:
    return TACTICS[system]


@register.filter
def life_bars(odds: Odds) -> list[tuple[str, float]]:
    """Nothing left, then the rest in a few equal ranges."""
    spread = odds.life_left
    most = max(spread, default=0)
    width = max(1, -(-most // MOST_BARS))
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
