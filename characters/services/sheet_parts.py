"""The registry of a sheet's parts. Undo, copy, export, import and bookmarks all go by it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters import models
from characters.models import Character, CrusaderStats, HeroStats
from characters.models.character import SheetRow
from rules.engine import validation
from rules.engine.background import forbid_demonic
from rules.engine.errors import RuleError


class UnknownTableError(RuleError):
    """A journal entry changed a table that is not a registered part of a sheet."""

    def __init__(self, table: str) -> None:
        super().__init__(f"That change is to “{table}”, which Haven does not know, so it stands.")


@dataclass(frozen=True)
class SheetPart:
    """A table of rows that belong to a character. Its model has a `character` and a `KEY`."""

    name: str
    """Its key in exported files and bookmarks."""
    model: type[SheetRow]
    only_with: type[SheetRow] | None = None
    """The statistics model of the only game that has this part, or None if both games do."""
    bookmarked: bool = False
    """Whether a bookmark saves it, and returning to one restores it."""
    validate: Callable[[Any, str], None] | None = None
    """Given an imported row and its game, raises `RuleError` if the row is unfit."""

    def rows(self, character: Character) -> QuerySet[Any]:
        manager: Any = self.model._default_manager
        rows: QuerySet[Any] = manager.filter(character=character)
        return rows


_PARTS: dict[str, SheetPart] = {}


def register_part(part: SheetPart) -> None:
    _PARTS[part.name] = part


def all_parts() -> list[SheetPart]:
    return list(_PARTS.values())


def bookmarked_parts() -> list[SheetPart]:
    return [part for part in _PARTS.values() if part.bookmarked]


def part_for_table(table: str) -> SheetPart:
    """The part whose model has the name that a journal entry recorded."""
    for part in _PARTS.values():
        if part.model._meta.model_name == table:
            return part
    raise UnknownTableError(table)


def _validate_gift(row: Any, game: str) -> None:
    forbid_demonic(row.name, row.source)


def _validate_possession(row: models.Possession, game: str) -> None:
    validation.check_item(row.item, game)
    if not row.quantity or row.used > row.quantity:
        raise RuleError("its quantity is 0, or less than what is used.")


register_part(SheetPart("skills", models.CharacterSkill, CrusaderStats, bookmarked=True))
register_part(
    SheetPart(
        "gifts", models.CharacterGift, CrusaderStats, bookmarked=True, validate=_validate_gift
    )
)
register_part(
    SheetPart("possessions", models.Possession, bookmarked=True, validate=_validate_possession)
)
register_part(SheetPart("notes", models.Note))
register_part(SheetPart("trail", models.Section, HeroStats, bookmarked=True))
register_part(SheetPart("bookmarks", models.Bookmark))
register_part(SheetPart("faith_moves", models.FaithMove, CrusaderStats, bookmarked=True))
