"""A reader's chance and what happened to them, as plain data and in sentences."""

from typing import Any

from msgspec import Struct, to_builtins

from rules.engine.adventures.odds.balance import Chance
from rules.engine.adventures.odds.world import Fate
from rules.engine.words import percent

MOST_NAMED = 5


class End(Struct, frozen=True):
    section: str
    fate: Fate
    share: float


class Reader(Struct, frozen=True, kw_only=True):
    """The shares after `interval` are of `plays` simulated plays, also where `win` is exact."""

    win: float
    exact: bool
    interval: tuple[float, float]
    plays: int
    ends: list[End]
    life_lost: dict[str, float]
    reached: dict[str, float]
    route: list[str]


def reader_of(chance: Chance) -> Reader:
    tally = chance.tally
    routes, plays = tally.winning_routes.most_common(1), tally.plays
    costly = sorted(tally.life_lost.items(), key=lambda each: -each[1])
    return Reader(
        win=chance.win,
        exact=chance.exact,
        interval=chance.interval,
        plays=plays,
        ends=[End(*place, count / plays) for place, count in tally.fates.most_common()],
        life_lost={section: lost / plays for section, lost in costly},
        reached={name: count / plays for name, count in sorted(tally.reached.items())},
        route=list(routes[0][0]) if routes else [],
    )


def as_data(chance: Chance) -> dict[str, Any]:
    data: dict[str, Any] = to_builtins(reader_of(chance))
    return data


def in_words(reader: str, chance: Chance, *, is_best: bool) -> list[str]:
    data, (low, high) = as_data(chance), chance.interval
    if chance.exact:
        wins = f"{chance.win:.1%} of the time (exactly)"
    elif is_best:
        wins = f"at least {low:.1%} of the time (a learned way won {chance.win:.1%} of its plays)"
    else:
        wins = f"{chance.win:.1%} of the time (simulated: {low:.1%} to {high:.1%})"
    lines = [f"{reader} wins {wins}."]
    for fate in Fate:
        ends = [each for each in data["ends"] if each["fate"] == fate][:MOST_NAMED]
        if named := ", ".join(f"#{each['section']} {percent(each['share'])}" for each in ends):
            lines.append(f"  {fate.label} at: {named}")
    costly = list(data["life_lost"].items())[:MOST_NAMED]
    if named := ", ".join(f"#{section} {lost:.1f}" for section, lost in costly):
        lines.append(f"  Life lost in a play: {named}")
    if data["route"]:
        lines.append(f"  Usual way to a win: {' > '.join(data['route'])}")
    return lines
