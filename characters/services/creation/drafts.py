"""Changing a character who is still being made, and finishing them."""

from collections.abc import Iterator
from contextlib import contextmanager

from characters.models import Character
from characters.services.creation import steps
from characters.services.journal import Author, Change, character_change
from rules.engine.errors import RuleError


@contextmanager
def draft_change(character: Character, author: Author) -> Iterator[Change]:
    with character_change(character, author, "creation", undoable=False) as change:
        if character.finished:
            raise RuleError(f"{character} is finished, so that choice stands.")
        yield change


def finish_character(character: Character, author: Author) -> None:
    with draft_change(character, author) as change:
        if missing := steps.first_missing_step(character):
            raise RuleError(f"{missing.task} first: the step “{missing.title}” is not done.")
        if not character.name:
            raise RuleError("Give your character a name first.")
        change.summary = "Ready to play."
        change.update(character, finished=True)
        character.journal.update(undoable=False)


def use_reroll(change: Change, refusal: str) -> None:
    if not change.character.rerolls_left:
        raise RuleError(refusal)
    change.update(change.character, rerolls_used=change.character.rerolls_used + 1)
