"""Redo reverses the latest undo, and so brings its change back with the same dice.

It is offered until something else is done to the character.
"""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from characters.models import Character, JournalEntry
from characters.services import undo
from characters.services.journal import Author, character_change
from haven.accounts.models import User
from haven.queries import compiled_once, first
from rules.engine.errors import RuleError
from rules.services.campaigns import lock_campaign

Redoer = Callable[[int], None]
_REDOERS: dict[str, Redoer] = {}


def register_redo(kind: str, redoer: Redoer) -> None:
    """Register a function that redoes another app's rows for linked entries of this kind."""
    _REDOERS[kind] = redoer


def next_to_redo(character: Character) -> JournalEntry | None:
    """The entry that the latest undo took back."""
    undo_entry = _latest_undo(character)
    if undo_entry is None:
        return None
    return character.journal.filter(pk=undo_entry.reverses or 0).defer("changes").first()


@transaction.atomic
def redo_latest(character: Character, author: Author) -> str:
    lock_campaign(character.campaign)
    entry = next_to_redo(character)
    if entry is None:
        raise RuleError("There is nothing to redo.")
    if not may_redo(character, entry, author.user):
        raise RuleError("Only the referee can redo that.")
    _redo(character, entry, author)
    if entry.link:
        redo_linked(entry.kind, entry.link, replace(author, version=None))
        character.refresh_from_db()
    undo.announce_to_table(character, entry, author, "put back")
    return f"Redid: {entry.summary}"


def redo_linked(kind: str, link: int, author: Author) -> None:
    """Redo the rest of a linked action: its entries still undone, and its own app's rows."""
    entries = JournalEntry.objects.filter(kind=kind, link=link, undone=True)
    for entry in entries.select_related("character__campaign"):
        _redo(entry.character, entry, author)
    if redoer := _REDOERS.get(kind):
        redoer(link)


def may_redo(character: Character, entry: JournalEntry, user: User) -> bool:
    """Whether the user may redo an entry. A player may only redo what they undid themselves."""
    if character.campaign.is_refereed_by(user):
        return True
    undo_entry = _latest_undo(character)
    return bool(undo_entry and undo_entry.author_id == user.pk and undo.may_undo(entry, user))


def _latest_undo(character: Character) -> JournalEntry | None:
    """The latest undo that is not yet redone, unless something else has been done since."""
    latest = first(_latest_standing(character.pk))
    return latest if latest and latest.reverses else None


@compiled_once
def _latest_standing(character: int) -> QuerySet[JournalEntry]:
    entries = JournalEntry.objects.filter(character=character).defer("changes")
    return entries.exclude(kind="redo").exclude(kind="undo", undone=True).reverse()[:1]


def _redo(character: Character, entry: JournalEntry, author: Author) -> None:
    with character_change(character, author, "redo", undoable=False) as change:
        undo_entry = _latest_undo(character)
        if undo_entry is None or undo_entry.reverses != entry.pk:
            raise RuleError(f"{character} has changed since, so that cannot be redone.")
        undo.reverse_rows(change, undo_entry, entry.kind)
        JournalEntry.objects.filter(pk=undo_entry.pk).update(undone=True)
        JournalEntry.objects.filter(pk=entry.pk).update(undone=False)
        change.summary, change.rolls = f"Redid: {entry.summary}", entry.rolls
