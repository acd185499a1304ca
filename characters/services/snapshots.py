"""A character as plain data, which bookmarks, export and import share."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from characters.models import (
    Character,
)
from characters.models.character import SheetRow
from characters.services.journal import own_values
from characters.services.sheet_parts import all_parts

OWN_FIELDS = ("name", "gender", "player", "history", "money", "conditions", "clock", "rested")
BOOKMARKED_FIELDS = ("money", "conditions", "clock", "rested")


def snapshot(
    character: Character, fields: tuple[str, ...] = OWN_FIELDS, parts: Collection[str] | None = None
) -> dict[str, Any]:
    """A character's fields, statistics and parts. If `parts` is None, all are included."""
    wanted = (part for part in all_parts() if parts is None or part.name in parts)
    rows = {part.name: part.rows(character) for part in wanted}
    return as_data(character, fields, character.stats, rows)


def as_data(
    character: Character,
    fields: tuple[str, ...],
    stats: SheetRow,
    parts: Mapping[str, Iterable[Any]],
) -> dict[str, Any]:
    own = own_values(character)
    return {
        "character": {name: own[name] for name in fields},
        "stats": own_values(stats),
        **{part: list(map(own_values, rows)) for part, rows in parts.items()},
    }


def as_fields(model: Any, values: dict[str, Any]) -> dict[str, Any]:
    """Plain data turned back into the values of a model's fields."""
    return {name: model._meta.get_field(name).to_python(value) for name, value in values.items()}
