"""A reader's chance and what happened to them, as plain data and in sentences."""

from typing import Any

from rules.engine.adventures.odds.balance import Chance
from rules.engine.adventures.odds.world import Fate
from rules.engine.words import percent

MOST_NAMED = 5


def as_data(chance: Chance) -> dict[str, Any]:
    """The shares after `interval` are of `plays` simulated plays, also where `win` is exact."""
    tally = chance.tally
    routes = tally.winning_routes.most_common(1)
    return {
        "win": chance.win,
        "exact": chance.exact,
        "interval": chance.interval,
        "plays": tally.plays,
        "ends": [
            {"section": section, "fate": fate.value, "share": count / tally.plays}
            for (section, fate), count in tally.fates.most_common()
        ],
        "life_lost": {
            section: lost / tally.plays
            for section, lost in sorted(tally.life_lost.items(), key=lambda each: -each[1])
        },
        "reached": {name: count / tally.plays for name, count in sorted(tally.reached.items())},
        "route": list(routes[0][0]) if routes else [],
    }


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
