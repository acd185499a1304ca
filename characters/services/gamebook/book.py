"""A reader's place in their book: the trail of sections, and bookmarks."""

from characters.models import Bookmark, Character, Section
from characters.services import snapshots
from characters.services.guards import require_alive, require_no_fight
from characters.services.journal import Author, Change, character_change, referee_change
from rules.engine.errors import RuleError
from rules.engine.recovery import time_of

MAX_BOOKMARKS = 100


def turn_to(character: Character, author: Author, number: str) -> None:
    with character_change(character, author, "book") as change:
        change.create(Section, number=number)
        change.summary = f"Turned to {number}."


def save_bookmark(character: Character, author: Author) -> None:
    with character_change(character, author, "book") as change:
        require_no_fight(character)
        require_alive(character)
        if character.bookmarks.count() >= MAX_BOOKMARKS:
            raise RuleError(f"A hero keeps at most {MAX_BOOKMARKS} bookmarks. Remove one first.")
        saved = snapshots.snapshot(
            character, snapshots.BOOKMARKED_FIELDS, snapshots.BOOKMARKED_PARTS
        )
        place = (
            f"Section {saved['trail'][-1]['number']}"
            if saved["trail"]
            else time_of(character.clock)
        )
        name = f"{place}, with {character.hero.life} Life Points"
        change.create(Bookmark, name=name, saved=saved)
        change.summary = f"Saved a bookmark: {name}."


def return_to_bookmark(character: Character, author: Author, key: str) -> None:
    """He is as he was then, but keeps his name, book, notes and bookmarks."""
    with referee_change(character, author, "book") as change:
        require_no_fight(character)
        bookmark = _bookmark(character, key)
        change.update(character, **snapshots.as_fields(character, bookmark.saved["character"]))
        stats = bookmark.saved["stats"] | {"book": character.hero.book}
        change.update(character.hero, **snapshots.as_fields(character.hero, stats))
        for part in snapshots.BOOKMARKED_PARTS:
            _restore_part(change, part, bookmark)
        change.summary = f"Returned to the bookmark: {bookmark}."


def remove_bookmark(character: Character, author: Author, key: str) -> None:
    with character_change(character, author, "book") as change:
        bookmark = _bookmark(character, key)
        change.summary = f"Removed the bookmark: {bookmark}."
        change.delete(bookmark)


def _bookmark(character: Character, key: str) -> Bookmark:
    bookmark = character.bookmarks.filter(key=key).first()
    if bookmark is None:
        raise RuleError("That bookmark is gone.")
    return bookmark


def _restore_part(change: Change, part: str, bookmark: Bookmark) -> None:
    """Rows go newest first, so that an undo puts them back in their order."""
    model = snapshots.PARTS[part]
    wanted = {values["key"]: snapshots.as_fields(model, values) for values in bookmark.saved[part]}
    for row in getattr(change.character, part).reverse():
        if row.key in wanted:
            change.update(row, **wanted.pop(row.key))
        else:
            change.delete(row)
    for values in wanted.values():
        change.create(model, **values)
