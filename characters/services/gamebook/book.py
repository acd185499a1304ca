"""A reader's trail through a book that Haven does not hold."""

from characters.models import Character, Section
from characters.services.journal import Author, character_change


def turn_to(character: Character, author: Author, number: str) -> None:
    with character_change(character, author, "book") as change:
        change.create(Section, number=number)
        change.summary = f"Turned to {number}."
