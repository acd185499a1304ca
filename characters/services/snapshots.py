"""A character as plain data, which bookmarks, export and import share."""

from collections.abc import Iterable, Mapping
from typing import Any

from characters.models import (
    Bookmark,
    Character,
    CharacterGift,
    CharacterSkill,
    FaithMove,
    Note,
    Possession,
    Section,
)
from characters.models.character import SheetRow
from characters.services.journal import own_values

OWN_FIELDS = ("name", "gender", "player", "history", "money", "conditions", "clock", "rested")
PARTS: dict[str, type[SheetRow]] = {
    "skills": CharacterSkill,
    "gifts": CharacterGift,
    "possessions": Possession,
    "notes": Note,
    "trail": Section,
    "bookmarks": Bookmark,
    "faith_moves": FaithMove,
}
BOOKMARKED_FIELDS = ("money", "conditions", "clock", "rested")
BOOKMARKED_PARTS = ("possessions", "trail")


def snapshot(
    character: Character,
    fields: tuple[str, ...] = OWN_FIELDS,
    parts: tuple[str, ...] = tuple(PARTS),
) -> dict[str, Any]:
    rows = {part: getattr(character, part).all() for part in parts}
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
