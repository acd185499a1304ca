"""The one write path: rows change, and the journal records it, in one transaction."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import msgspec
from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from characters.models import Character, JournalEntry, Possession, RowChange
from haven.accounts.models import User
from haven.queries import insert, raise_version, save_fields
from rules.engine.dice import Dice, RandomDice, Roll
from rules.engine.errors import RuleError
from rules.models import LogKind, Member
from rules.services.campaigns import lock_campaign
from rules.services.log import add_entry

M = TypeVar("M", bound=models.Model)
OPEN_ROLLS = ("roll", "check", "gift")
"""The kinds of entry whose dice a group sees in its log."""
TREASURE, TRAVEL, SCENE = "treasure", "travel", "scene"
IN_THE_LOG = (TREASURE, TRAVEL, SCENE)
"""A move to or from a party's stash, a journey, and what a scene gives or takes."""


class StaleError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "That page was out of date, so nothing was changed. It is up to date now: try again."
        )


@dataclass(frozen=True)
class Author:
    """Who makes a change, and with what dice."""

    user: User
    version: int | None = None
    """The version that the user's page showed, or None if any version will do."""
    dice: Dice = field(default_factory=RandomDice)


class Change:
    """Writes a character's rows, and records their values before and after for the journal."""

    def __init__(self, character: Character, reason: str = "") -> None:
        self.character = character
        self.reason = reason
        self.summary = ""
        self.remarks: list[str] = []
        """Sentences about side effects, which follow the summary."""
        self.link: int | None = None
        self.reverses: int | None = None
        self.rows: list[RowChange] = []
        self.rolls: Sequence[Roll] | None = None
        """The rolls to record, or None for those made during the change."""

    def update(self, row: models.Model, /, **values: Any) -> None:
        changed = [name for name, value in values.items() if getattr(row, name) != value]
        if not changed:
            return
        before = _values(row, changed)
        for name in changed:
            setattr(row, name, values[name])
        save_fields(row, *changed)
        self._record(row, before, _values(row, changed))

    def create(self, model: type[M], /, **values: Any) -> M:
        row = model._default_manager.create(character=self.character, **values)
        self._record(row, None, own_values(row))
        return row

    def delete(self, row: models.Model) -> None:
        self._record(row, own_values(row), None)
        row.delete()

    def _record(self, row: models.Model, before: Any, after: Any) -> None:
        key_field = getattr(row, "KEY", "")
        key = getattr(row, key_field) if key_field else ""
        name = str(row) if isinstance(row, Possession) else ""
        self.rows.append(RowChange(str(row._meta.model_name), key, before, after, name))


@contextmanager
def character_change(
    character: Character, author: Author, kind: str, reason: str = "", *, undoable: bool = True
) -> Iterator[Change]:
    """Lock the character for one change and journal it. If the block raises, nothing is saved."""
    with transaction.atomic():
        lock_campaign(character.campaign)
        with change_under_lock(character, author, kind, reason, undoable=undoable) as change:
            yield change


@contextmanager
def change_under_lock(
    character: Character, author: Author, kind: str, reason: str = "", *, undoable: bool = True
) -> Iterator[Change]:
    """As `character_change`, within a transaction that has already locked the campaign."""
    _lock_and_check_version(character, author.version)
    change, rolled_before = Change(character, reason), len(author.dice.rolls)
    yield change
    rolls = tuple(author.dice.rolls[rolled_before:] if change.rolls is None else change.rolls)
    if change.rows or change.summary:
        entry = JournalEntry(
            character=character,
            author=author.user,
            kind=kind,
            summary=" ".join([change.summary, *change.remarks]).strip(),
            rolls=rolls,
            changes=tuple(change.rows),
            reason=reason,
            undoable=undoable,
            link=change.link,
            reverses=change.reverses,
        )
        insert(entry)
    if kind in OPEN_ROLLS and rolls and character.approved:
        said = f"{change.summary} {change.reason}".strip()
        add_entry(character.campaign, LogKind.ROLL, said, by=str(character), rolls=rolls)


@contextmanager
def referee_change(
    character: Character, author: Author, kind: str, reason: str = ""
) -> Iterator[Change]:
    """A change that only the referee may make. In solo play that is the player."""
    character.campaign.require_referee(author.user)
    with character_change(character, author, kind, reason) as change:
        yield change


def link_together(*changes: Change) -> None:
    """Link changes to several characters, so that they are only ever undone together."""
    link = secrets.randbits(62)
    for change in changes:
        change.link = link


@contextmanager
def member_action(member: Member, author: Author) -> Iterator[Author]:
    """Run one action under the member's own version, which others' actions do not change."""
    with transaction.atomic():
        lock_campaign(member.campaign)
        seat = Member.objects.filter(pk=member.pk, version=author.version or 0)
        if not seat.update(version=F("version") + 1):
            raise StaleError
        yield replace(author, version=None)
    member.version += 1


def own_values(row: models.Model) -> dict[str, Any]:
    """A row's fields as plain data, without the ids that tie it to this database."""
    fields = (f for f in row._meta.concrete_fields if not (f.primary_key or f.is_relation))
    return _values(row, (field.name for field in fields))


def _values(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: msgspec.to_builtins(getattr(row, name)) for name in names}


def _lock_and_check_version(character: Character, version: int | None) -> None:
    """Raise the character's version by one, or raise `StaleError` if `version` is out of date.

    A conditional UPDATE both locks the row and proves that it has not changed since it was read.
    """
    if version not in (None, character.version):
        raise StaleError
    now = timezone.now()
    if raise_version(character, seen=character.version, changed_at=now):
        character.version += 1
    elif version is None and Character.objects.filter(
        pk=character.pk, campaign=character.campaign_id
    ).update(version=F("version") + 1, changed_at=now):
        character.refresh_from_db()
    else:
        raise StaleError
