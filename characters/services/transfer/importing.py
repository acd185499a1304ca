"""Reads an exported character. Nothing in it is trusted, and it is saved whole or not at all."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.timezone import is_naive

from characters.models import Bookmark, Character, JournalEntry
from characters.models.character import stats_model
from characters.services import roster, snapshots
from characters.services.games import game_of
from characters.services.portraits import store_portrait
from characters.services.sheet_parts import SheetPart, all_parts, bookmarked_parts
from characters.services.transfer.exporting import ENTRY_FIELDS, FORMAT, MAX_BYTES, VERSION
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.text import decode_text
from rules.engine.words import shortened
from rules.models import Campaign, Rulebook
from rules.services import tables
from rules.services.pictures import key_of
from rules.services.portraits import make_portrait

MAX_DEPTH = 20
MAX_NUMBER = 10**9
CAMPAIGN_FIELDS = ("game", "era", "combat_system", "options")

M = TypeVar("M", bound=models.Model)
Rows = dict[str, list[Any]]
"""The rows of each part of a sheet, by its name."""


class CharacterFileError(RuleError):
    pass


def import_character(owner: User, data: bytes, token: UUID | None = None) -> Character:
    """Create a character from an exported file, in a new solo campaign of the owner's."""
    file = _parse(data)
    campaign = _read_row(Campaign, file.get("campaign"), "campaign", CAMPAIGN_FIELDS)
    character, stats, parts = _read_sheet(file, campaign.game, "")
    entries = [_read_entry(values, where) for where, values in _read_list(file, "journal", "")]
    with _report_errors_in("portrait"):
        given = msgspec.convert(file.get("portrait"), bytes | None)
        portrait = make_portrait(given) if given else None
    with _report_errors_in("the file"):
        if not character.name or (game_of(campaign).HAS_ERAS and not campaign.era):
            raise RuleError("it has no name or no era.")
    with transaction.atomic():
        if token and (done := roster.find_by_token(owner, token)):
            return done
        campaign.referee, campaign.rulebook = owner, Rulebook.starter(campaign.game)
        campaign.save()
        character.owner, character.campaign, character.token = owner, campaign, token
        character.finished, character.version = True, 1
        character.portrait = key_of(portrait) if portrait else ""
        character.save()
        if portrait:
            store_portrait(character, portrait)
        for rows in ([stats], *parts.values(), entries):
            if not rows:
                continue
            for row in rows:
                row.character = character
            type(rows[0]).objects.bulk_create(rows, batch_size=500)
    return character


def custom_items(character: Character) -> list[str]:
    """The names of the character's items that are not in the campaign's tables."""
    known = {row.name for row in tables.items_for_sale(character.campaign)}
    return sorted({row.item.name for row in character.possessions.all()} - known)


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise CharacterFileError(f"The file is too large: the most is {MAX_BYTES // 10**6} MB.")
    try:
        file = json.loads(decode_text(data))
        _check_storable(file, MAX_DEPTH)
    except json.JSONDecodeError as error:
        cause = f"it is cut off or is not JSON (line {error.lineno}, column {error.colno})"
        raise CharacterFileError(f"The file cannot be read: {cause}.") from error
    except RecursionError as error:
        raise CharacterFileError(f"The file is nested more than {MAX_DEPTH} deep.") from error
    except (ValueError, RuleError) as error:
        raise CharacterFileError(f"The file cannot be read: {shortened(str(error), 90)}") from error
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise CharacterFileError("That is not a character exported from Haven.")
    if file.get("version") != VERSION:
        found = shortened(repr(file.get("version")))
        raise CharacterFileError(
            f"The file has version {found}; this Haven reads version {VERSION}."
        )
    return file


def _check_storable(value: Any, depth: int) -> None:
    """Reject what a database or a page cannot take: deep nesting, bad text and huge numbers."""
    if not depth:
        raise RecursionError
    if isinstance(value, dict | list):
        children = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for child in children:
            _check_storable(child, depth - 1)
    elif isinstance(value, str) and b"\0" in value.encode():
        raise ValueError("a text has a null character.")
    elif isinstance(value, int | float) and not (abs(value) <= MAX_NUMBER and math.isfinite(value)):
        raise ValueError(f"a number is beyond {MAX_NUMBER:,}.")


@contextmanager
def _report_errors_in(where: str) -> Iterator[None]:
    try:
        yield
    except CharacterFileError:
        raise
    except (RuleError, ValidationError, msgspec.ValidationError, TypeError, ValueError) as error:
        cause = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        raise CharacterFileError(f"There is a fault in {where}: {shortened(cause, 200)}") from error


def _read_row(model: type[M], values: Any, where: str, names: tuple[str, ...] = ()) -> M:
    """Build an unsaved row. A missing field takes its default, so releases can add fields."""
    fields = {
        f.name: f for f in model._meta.concrete_fields if not (f.primary_key or f.is_relation)
    }
    row = model()
    with _report_errors_in(where):
        if not isinstance(values, dict):
            raise RuleError("it is missing, or is not an object.")
        if unknown := values.keys() - set(names or fields):
            raise RuleError(f"“{min(unknown)}” is not one of its fields.")
    for name in names or fields:
        with _report_errors_in(f"{where}.{name}"):
            setattr(row, name, _read_value(fields[name], values.get(name, getattr(row, name))))
    return row


def _read_value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None:
        if not field.null:
            raise RuleError("it is missing.")
        return None
    if isinstance(field, models.JSONField):
        return field.to_python(value)
    if isinstance(value, dict | list | float):
        raise RuleError("it is of the wrong kind.")
    return field.clean(value, None)


def _read_list(file: dict[str, Any], part: str, prefix: str) -> list[tuple[str, Any]]:
    rows = file.get(part, [])
    if not isinstance(rows, list):
        raise CharacterFileError(f"There is a fault in {prefix}{part}: it is not a list.")
    return [(f"{prefix}{part}[{place}]", values) for place, values in enumerate(rows)]


def _read_sheet(file: dict[str, Any], game: str, prefix: str) -> tuple[Character, Any, Rows]:
    """Read a character, their statistics and their parts. A prefix means a bookmark's hero."""
    fields = snapshots.BOOKMARKED_FIELDS if prefix else snapshots.OWN_FIELDS
    character = _read_row(Character, file.get("character"), f"{prefix}character", fields)
    stats: Any = _read_row(stats_model(game), file.get("stats"), f"{prefix}stats")
    with _report_errors_in(f"{prefix}stats"):
        stats.require_playable()
    parts = bookmarked_parts() if prefix else all_parts()
    return character, stats, {part.name: _read_part(file, part, game, prefix) for part in parts}


def _read_part(file: dict[str, Any], part: SheetPart, game: str, prefix: str) -> list[Any]:
    """Read and check the rows of one part of a sheet."""
    rows, key = {}, part.model.KEY
    for where, values in _read_list(file, part.name, prefix):
        row = _read_row(part.model, values, where)
        with _report_errors_in(where):
            if getattr(row, key) in rows:
                raise RuleError(f"its {key} is used twice.")
            if part.only_with not in (None, stats_model(game)):
                raise RuleError("it belongs to the other game.")
            if part.validate:
                part.validate(row, game)
            if isinstance(row, Bookmark):
                row.saved = _read_bookmarked_hero(row.saved, game, where)
        rows[getattr(row, key)] = row
    return list(rows.values())


def _read_bookmarked_hero(saved: Any, game: str, where: str) -> dict[str, Any]:
    """Check the hero in a bookmark, and return them with every field filled in."""
    if not isinstance(saved, dict):
        raise RuleError("it holds no hero.")
    character, stats, rows = _read_sheet(saved, game, f"{where}.saved.")
    return snapshots.as_data(character, snapshots.BOOKMARKED_FIELDS, stats, rows)


def _read_entry(values: Any, where: str) -> JournalEntry:
    """Read a journal entry. It cannot be undone, because it changed another character's rows."""
    if isinstance(values, dict):
        values = {"signed" if name == "by" else name: value for name, value in values.items()}
    entry = _read_row(JournalEntry, values, where, ("signed", *ENTRY_FIELDS))
    if is_naive(entry.at) or not 1900 < entry.at.year < 9000:
        raise CharacterFileError(
            f"There is a fault in {where}.at: it needs a year and a time zone."
        )
    entry.undoable = False
    return entry
