"""A character's own notes."""

from django.db.models import Sum
from django.db.models.functions import Length

from characters.models import Character, Note
from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author, character_change
from rules.engine.errors import RuleError
from rules.engine.words import shortened

MAX_NOTES_LENGTH = 2_500_000
"""For all of a character's notes together, so that they always fit in an exported file."""


def write_note(character: Character, author: Author, key: str, text: str, seen: str) -> None:
    """Add or edit a note, or remove it if the text is empty.

    An out-of-date page may do so, unless the note no longer matches the fingerprint `seen`.
    """
    with character_change(character, Author(author.user), "note") as change:
        note = character.notes.filter(key=key).first()
        before = note.text if note else ""
        if text == before:
            return
        if fingerprint(before) != seen:
            raise ConflictError(["note"])
        if len(text) > len(before):
            _require_room(character, len(text) - len(before))
        if note is None:
            change.create(Note, key=key, text=text, clock=character.clock)
        elif text:
            change.update(note, text=text)
        else:
            change.delete(note)
        change.summary = f"{'Noted' if text else 'Removed the note'}: {shortened(text or before)}"


def _require_room(character: Character, more: int) -> None:
    length = character.notes.aggregate(length=Sum(Length("text"), default=0))["length"]
    if length + more > MAX_NOTES_LENGTH:
        raise RuleError(
            f"A character's notes hold {MAX_NOTES_LENGTH:,} characters in all. Shorten one first."
        )
