"""Undo appends the reverse of the latest change. Nothing leaves the journal."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from characters.models import Character, JournalEntry, RowChange
from characters.services.guards import require_survivable
from characters.services.inventory import unequip_if_displaced
from characters.services.journal import IN_THE_LOG, OPEN_ROLLS, Author, Change, character_change
from characters.services.sheet_parts import part_for_table
from characters.services.sheets import build_sheet
from characters.services.snapshots import as_fields
from haven.accounts.models import User
from haven.queries import compiled_once, first
from rules.engine.errors import RuleError
from rules.models import LogKind
from rules.services.campaigns import announce, lock_campaign
from rules.services.log import add_entry

LIFE = {"life", "wounds", "adjustments", "level"}
"""The fields that can put a character out of a fight."""

Undoer = Callable[[int], None]

_UNDOERS: dict[str, Undoer] = {}


def register_undo(kind: str, undoer: Undoer) -> None:
    """Register a function that undoes another app's rows for linked entries of this kind."""
    _UNDOERS[kind] = undoer


def next_to_undo(character: Character) -> JournalEntry | None:
    return first(_latest_undoable(character.pk))


@compiled_once
def _latest_undoable(character: int) -> QuerySet[JournalEntry]:
    entries = JournalEntry.objects.filter(character=character, undoable=True, undone=False)
    return entries.defer("changes").reverse()[:1]


@transaction.atomic
def undo_latest(character: Character, author: Author) -> str:
    lock_campaign(character.campaign)
    entry = next_to_undo(character)
    if entry is None:
        raise RuleError("There is nothing left to undo.")
    if not character.campaign.is_refereed_by(author.user):
        _require_own_choice(entry, author)
    _undo(character, entry, author)
    if entry.link:
        undo_linked(entry.kind, entry.link, replace(author, version=None))
        character.refresh_from_db()
    announce_to_table(character, entry, author, "took back")
    return f"Undid: {entry.summary}"


def undo_linked(kind: str, link: int, author: Author) -> None:
    """Undo the rest of a linked action: its entries not yet undone, and its own app's rows."""
    entries = JournalEntry.objects.filter(kind=kind, link=link, undone=False)
    for entry in entries.select_related("character__campaign").reverse():
        _require_untouched(entry)
        _undo(entry.character, entry, author)
    if undoer := _UNDOERS.get(kind):
        undoer(link)


def announce_to_table(character: Character, entry: JournalEntry, author: Author, verb: str) -> None:
    """Tell the group of an undo or redo. Only the character's player is told what it was.

    What the log has told them all already is corrected there.
    """
    if character.approved and (
        entry.kind in IN_THE_LOG or (entry.kind in OPEN_ROLLS and entry.rolls)
    ):
        said = f"The referee {verb} this, for {character}: {entry.summary}"
        add_entry(character.campaign, LogKind.EVENT, said)
    announce(
        character.campaign,
        author.user,
        f"The referee {verb} a change to {character}.",
        f"The referee {verb}: {entry.summary}",
        character.owner_id,
    )


def may_undo(entry: JournalEntry, user: User) -> bool:
    """Whether a player who is not the referee may take an entry back, or put it back."""
    return entry.author_id == user.pk and not (entry.rolls or entry.link or entry.kind == "fight")


def reverse_rows(change: Change, entry: JournalEntry, kind: str) -> None:
    """Put back the rows that an entry changed. `kind` is that of the action behind it."""
    character = change.character
    for row in reversed(entry.changes):
        _reverse_row(change, row)
    for row in entry.changes:
        if (row.before or {}).get("equipped"):
            unequip_if_displaced(change, row.key)
    if character.fighting and kind != "fight" and _changes_life(entry):
        require_survivable(character, build_sheet(character).life)


def _undo(character: Character, entry: JournalEntry, author: Author) -> None:
    with character_change(character, author, "undo", undoable=False) as change:
        reverse_rows(change, entry, entry.kind)
        change.reverses = entry.pk
        entry.undone = True
        entry.save(update_fields=["undone"])
        change.summary = f"Undid: {entry.summary}"


def _changes_life(entry: JournalEntry) -> bool:
    return any(LIFE.intersection(row.after or ()) for row in entry.changes)


def _require_own_choice(entry: JournalEntry, author: Author) -> None:
    if entry.rolls or entry.kind == "fight":
        raise RuleError("Only the referee can undo a roll or a move in a fight.")
    if entry.author_id != author.user.pk or entry.link:
        raise RuleError("Only the referee can undo what concerns someone else.")


def _require_untouched(entry: JournalEntry) -> None:
    """Refuse if the character is deleted or has moved, or a later entry changed the same values.

    The entry need not be the character's latest.
    """
    character = entry.character
    if character.deleted:
        raise RuleError(f"{character} has been deleted since, so that stands.")
    if not entry.undoable:
        raise RuleError(f"{character} has changed campaign since, so that stands.")
    for later in character.journal.filter(pk__gt=entry.pk, undoable=True, undone=False).reverse():
        if any(_overlap(one, other) for one in entry.changes for other in later.changes):
            raise RuleError(f"First undo this, on {character}'s sheet: {later}")


def _overlap(one: RowChange, other: RowChange) -> bool:
    same_row = (one.table, one.key) == (other.table, other.key)
    return same_row and bool(_changed_fields(one) & _changed_fields(other))


def _changed_fields(row_change: RowChange) -> set[str]:
    return set(row_change.before or row_change.after or ())


def _reverse_row(change: Change, row_change: RowChange) -> None:
    """Put one row back as it was. A table that is not registered raises `UnknownTableError`."""
    character = change.character
    for single in (character, character.campaign, character.stats):
        if single._meta.model_name == row_change.table:
            change.update(single, **as_fields(single, row_change.before or {}))
            return
    part = part_for_table(row_change.table)
    before = as_fields(part.model, row_change.before or {})
    if row_change.after is None:
        change.create(part.model, **before)
        return
    row = part.rows(character).get(**{part.model.KEY: row_change.key})
    if row_change.before is None:
        change.delete(row)
    else:
        change.update(row, **before)
