"""Bookmarks: saved copies of a character, to which a reader can return."""

from characters.models import Bookmark, Character
from characters.models.character import new_key
from characters.services import snapshots
from characters.services.guards import require_alive, require_no_fight
from characters.services.journal import TREASURE, Author, Change, character_change, referee_change
from characters.services.sheet_parts import SheetPart, bookmarked_parts
from characters.services.sheets import build_sheet
from characters.services.stories import open_story
from rules.engine.errors import RuleError
from rules.engine.recovery import time_of
from rules.engine.words import NAME_LENGTH, shortened

MAX_BOOKMARKS = 100


def save_bookmark(character: Character, author: Author) -> None:
    with character_change(character, author, "book") as change:
        require_no_fight(character)
        require_alive(character)
        if character.bookmarks.count() >= MAX_BOOKMARKS:
            raise RuleError(f"A hero keeps at most {MAX_BOOKMARKS} bookmarks. Remove one first.")
        change.summary = f"Saved a bookmark: {add_bookmark(change, _place_of(character))}."


def add_bookmark(change: Change, place: str, key: str = "") -> Bookmark:
    """Save the character as they are now, under a name that says where and how they were."""
    character = change.character
    parts = [part.name for part in bookmarked_parts()]
    saved = snapshots.snapshot(character, snapshots.BOOKMARKED_FIELDS, parts)
    sheet = build_sheet(character)
    health = f", with {sheet.life} {sheet.LIFE_LABEL}"
    name = shortened(place, NAME_LENGTH - len(health)) + health
    return change.create(Bookmark, key=key or new_key(), name=name, saved=saved)


def _place_of(character: Character) -> str:
    story = open_story(character)
    place = (story.place or story.title) if story else str(character.trail.last() or "")
    is_numbered = place.isdecimal() or (place and not story)
    return f"Section {place}" if is_numbered else place or time_of(character.clock)


def return_to_bookmark(character: Character, author: Author, key: str) -> None:
    with referee_change(character, author, "book") as change:
        _require_no_treasure_since(character, key)
        change.summary = f"Returned to the bookmark: {restore_bookmark(change, key)}."


def _require_no_treasure_since(character: Character, key: str) -> None:
    """Going back would double what was put in the party's stash, or lose what was taken."""
    entries = character.journal.filter(kind__in=(TREASURE, "book"), undoable=True, undone=False)
    for entry in entries.reverse() if not character.campaign.is_solo else ():
        if entry.kind == TREASURE:
            raise RuleError("Something has gone to or from the stash since. Undo that first.")
        if any(
            (row.table, row.key, row.before) == ("bookmark", key, None) for row in entry.changes
        ):
            return


def restore_bookmark(change: Change, key: str) -> Bookmark:
    """Put the character back as they were then. Their name, book, notes and bookmarks stay."""
    character = change.character
    require_no_fight(character)
    bookmark = _get_bookmark(character, key)
    change.update(character, **snapshots.as_fields(character, bookmark.saved["character"]))
    stats = {name: value for name, value in bookmark.saved["stats"].items() if name != "book"}
    change.update(character.stats, **snapshots.as_fields(character.stats, stats))
    for part in bookmarked_parts():
        _restore_part(change, part, bookmark)
    return bookmark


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
