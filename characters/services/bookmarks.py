"""Bookmarks: saved copies of a character, to which a reader can return."""

from characters.models import Bookmark, Character
from characters.services import snapshots
from characters.services.guards import require_alive, require_no_fight
from characters.services.journal import Author, Change, character_change, referee_change
from characters.services.sheet_parts import SheetPart, bookmarked_parts
from rules.engine.errors import RuleError
from rules.engine.recovery import time_of

MAX_BOOKMARKS = 100


def save_bookmark(character: Character, author: Author) -> None:
    with character_change(character, author, "book") as change:
        require_no_fight(character)
        require_alive(character)
        if character.bookmarks.count() >= MAX_BOOKMARKS:
            raise RuleError(f"A hero keeps at most {MAX_BOOKMARKS} bookmarks. Remove one first.")
        parts = [part.name for part in bookmarked_parts()]
        saved = snapshots.snapshot(character, snapshots.BOOKMARKED_FIELDS, parts)
        section = character.trail.last()
        place = f"Section {section}" if section else time_of(character.clock)
        name = f"{place}, with {character.hero.life} Life Points"
        change.create(Bookmark, name=name, saved=saved)
        change.summary = f"Saved a bookmark: {name}."


def return_to_bookmark(character: Character, author: Author, key: str) -> None:
    """Put the hero back as they were then. Their name, book, notes and bookmarks stay."""
    with referee_change(character, author, "book") as change:
        require_no_fight(character)
        bookmark = _get_bookmark(character, key)
        change.update(character, **snapshots.as_fields(character, bookmark.saved["character"]))
        stats = bookmark.saved["stats"] | {"book": character.hero.book}
        change.update(character.hero, **snapshots.as_fields(character.hero, stats))
        for part in bookmarked_parts():
            _restore_part(change, part, bookmark)
        change.summary = f"Returned to the bookmark: {bookmark}."


def remove_bookmark(character: Character, author: Author, key: str) -> None:
    with character_change(character, author, "book") as change:
        bookmark = _get_bookmark(character, key)
        change.summary = f"Removed the bookmark: {bookmark}."
        change.delete(bookmark)


def _get_bookmark(character: Character, key: str) -> Bookmark:
    bookmark = character.bookmarks.filter(key=key).first()
    if bookmark is None:
        raise RuleError("That bookmark is gone.")
    return bookmark


def _restore_part(change: Change, part: SheetPart, bookmark: Bookmark) -> None:
    """Restore a part's rows from the bookmark. A bookmark older than the part has no rows."""
    model, saved = part.model, bookmark.saved.get(part.name, ())
    wanted = {values[model.KEY]: snapshots.as_fields(model, values) for values in saved}
    # Newest first, so that an undo puts the rows back in their order.
    for row in part.rows(change.character).reverse():
        if values := wanted.pop(getattr(row, model.KEY), None):
            change.update(row, **values)
        else:
            change.delete(row)
    for values in wanted.values():
        change.create(model, **values)
