"""Undo appends the reverse of the latest change. Nothing leaves the journal."""

from collections.abc import Callable
from typing import Any

from characters.models import Character, JournalEntry, RowChange
from characters.services.journal import Author, Change, changing
from characters.services.snapshots import PARTS, as_fields
from rules.engine.errors import RuleError

Undoer = Callable[[JournalEntry], None]

_UNDOERS: dict[str, Undoer] = {}
_TABLES: dict[str | None, Any] = {model._meta.model_name: model for model in PARTS.values()}


def register_undo(kind: str, undoer: Undoer) -> None:
    """For an app whose entries also changed rows that are not the character's."""
    _UNDOERS[kind] = undoer


def next_to_undo(character: Character) -> JournalEntry | None:
    return character.journal.filter(undoable=True, undone=False).defer("changes", "rolls").last()


def undo_latest(character: Character, author: Author) -> str:
    with changing(character, author, "undo", undoable=False) as change:
        entry = next_to_undo(character)
        if entry is None:
            raise RuleError("There is nothing left to undo.")
        if not character.campaign.is_refereed_by(author.user):
            _require_own_choice(entry, author)
        if undoer := _UNDOERS.get(entry.kind):
            undoer(entry)
        for row in reversed(entry.changes):
            _reverse(change, row)
        entry.undone = True
        entry.save(update_fields=["undone"])
        change.summary = f"Undid: {entry.summary}"
    return change.summary


def _require_own_choice(entry: JournalEntry, author: Author) -> None:
    if entry.rolls or entry.kind == "fight":
        raise RuleError("Only the referee can undo a roll or a move in a fight.")
    if entry.author_id != author.user.pk:
        raise RuleError("Only the referee can undo what someone else did.")


def _reverse(change: Change, was: RowChange) -> None:
    character = change.character
    row: Any = {"character": character, "campaign": character.campaign}.get(was.table)
    if model := _TABLES.get(was.table):
        if was.after is None:
            change.create(model, **as_fields(model, was.before or {}))
            return
        row = model.objects.get(character=character, **{model.KEY: was.key})
    row = row or character.stats
    if was.before is None:
        change.delete(row)
    else:
        change.update(row, **as_fields(row, was.before))
