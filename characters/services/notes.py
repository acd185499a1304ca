"""A character's own notes."""

from characters.models import Character, Note
from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author, character_change
from rules.engine.words import shortened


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
        if note is None:
            change.create(Note, key=key, text=text, clock=character.clock)
        elif text:
            change.update(note, text=text)
        else:
            change.delete(note)
        change.summary = f"{'Noted' if text else 'Removed the note'}: {shortened(text or before)}"
