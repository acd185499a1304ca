"""A character's face: their portrait if they have one, and otherwise their emblem."""

from characters.models import Character
from characters.services.journal import Author, character_change
from rules.engine.errors import NoChangeError
from rules.services.emblems import character_emblem
from rules.services.pictures import key_of


def set_portrait(character: Character, author: Author, portrait: bytes | None) -> None:
    """Use a picture from `make_portrait`, or with None go back to the emblem."""
    with character_change(character, author, "details") as change:
        key = store_portrait(character, portrait) if portrait else ""
        if key == character.portrait:
            raise NoChangeError(f"{character} has that face already.")
        change.update(character, portrait=key)
        change.summary = "Changed the portrait." if key else "Removed the portrait."


def store_portrait(character: Character, portrait: bytes) -> str:
    """Keep a picture among the character's own, and return its key."""
    row, _ = character.portraits.get_or_create(key=key_of(portrait), defaults={"data": portrait})
    return row.key


def portrait_of(character: Character) -> bytes | None:
    return (
        bytes(character.portraits.get(key=character.portrait).data) if character.portrait else None
    )


def emblem_of(character: Character) -> str:
    return character_emblem(character.name, character.stats.profession_name)
