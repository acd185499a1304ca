"""Says in the games' words what a journal entry changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from characters.models import JournalEntry, RowChange
from rules.engine.descriptions import feet, pounds
from rules.engine.recovery import time_of
from rules.engine.terms import Score
from rules.engine.words import counted, minus, times

ARROW = "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}"
NUMBERS = {
    **{score.value: score.label for score in Score},
    **{f"{score}_initial": f"initial {score.label}" for score in Score},
    "unarmed_damage": "bare-handed damage",
    "faith": "Faith",
    "level": "level",
}
"""The columns that are told as they are stored, with their labels. Any other needs words below."""


def changes_in_words(entry: JournalEntry, item_names: Mapping[str, str]) -> list[str]:
    """A few words for each change. `item_names`, by key, serves entries that name no item."""
    words: list[str] = []
    for row in entry.changes:
        if row.table == "possession":
            words += _possession(row, item_names, in_fight=entry.kind == "fight")
        elif row.before and row.after and not _is_first_roll(row):
            for column, new in row.after.items():
                if _are_numbers(old := row.before.get(column, ""), new):
                    words.append(_number(row, column, old, new))
    return list(filter(None, words))


def _is_first_roll(row: RowChange) -> bool:
    return (row.before or {}).get("life_initial") == 0


def _are_numbers(*values: Any) -> bool:
    return all(type(value) is int for value in values)


def _number(row: RowChange, column: str, old: int, new: int) -> str:
    match column:
        case "money":
            return f"purse ¥{old}{ARROW}¥{new}"
        case "wounds":
            return f"{'lost' if new > old else 'regained'} {counted(abs(new - old), 'Hit Point')}"
        case "clock":
            return f"now {time_of(new)}"
        case "picks":
            return f"{counted(abs(new - old), 'rank')} {'up' if new > old else 'down'} in {row.key}"
        case "height":
            return f"height {feet(old)}{ARROW}{feet(new)}"
        case "weight":
            return f"weight {pounds(old)}{ARROW}{pounds(new)}"
    return f"{NUMBERS[column]} {minus(old)}{ARROW}{minus(new)}" if column in NUMBERS else ""


def _possession(row: RowChange, item_names: Mapping[str, str], in_fight: bool) -> Iterator[str]:
    before, after = row.before or {}, row.after or {}
    item = after.get("item") or before.get("item")
    stored = item.get("name") if isinstance(item, dict) else None
    name = row.name or stored or item_names.get(row.key, "An item")
    old, new = before.get("quantity", 0), after.get("quantity", 0)
    if after.get("broken"):
        yield f"{name} broke"
    elif row.before and row.after and "broken" in after:
        yield f"{name} is whole again"
    elif _are_numbers(old, new) and old != new and (in_fight or row.before):
        if new < old:
            yield f"{times(name, old - new)} {'used' if in_fight else 'gone'}, {new or 'none'} left"
        else:
            yield f"{name}: now {new}"
    elif row.before and row.after and "equipped" in after:
        yield f"{name} {'in use' if after['equipped'] else 'put away'}"
