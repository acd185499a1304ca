"""Reads the rows that belong to a sheet, one character's or a whole party's."""

from collections import defaultdict
from typing import Any, TypeVar

from django.db.models import QuerySet

from characters.models import Character, JournalEntry
from characters.models.character import SheetRow
from haven.queries import compiled_once, first
from rules.models import Campaign

R = TypeVar("R", bound=SheetRow)


def rows_of(character: Character, model: type[R], without: str = "") -> list[R]:
    """The character's rows, in the model's order. `without` names a column to leave unread."""
    rows = _rows(character.pk, model=model, owner="character", without=without)
    for row in rows:
        row.character = character
    return rows


def rows_by_character(campaign: Campaign, model: type[R]) -> dict[int, list[R]]:
    """The rows of all of a campaign's characters, by each one's id."""
    found = defaultdict(list)
    for row in _rows(campaign.pk, model=model, owner="character__campaign", without=""):
        found[row.character_id].append(row)
    return found


def latest_entry(character: Character) -> JournalEntry | None:
    return first(_latest_entry(character.pk))


@compiled_once
def _rows(pk: int, *, model: Any, owner: str, without: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(**{owner: pk})
    return rows.defer(without) if without else rows


@compiled_once
def _latest_entry(character: int) -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(character=character).defer("changes").reverse()[:1]
