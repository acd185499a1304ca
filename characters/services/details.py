"""A character's name, size, languages and history (C7, C11).

These are merged field by field, so that an older tab can still save what it changed.
"""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django.db.models import Model

from characters.models import Character
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author, character_change
from rules.engine.errors import RuleError
from rules.engine.words import counted, listed

SIZE_AND_SPEECH = ("height", "weight", "languages")


class ConflictError(RuleError):
    def __init__(self, fields: list[str]) -> None:
        self.fields = fields
        super().__init__(
            f"The {listed(fields)} changed elsewhere while you were typing, so nothing was saved. "
            "What you typed is kept here: save again to use it."
        )


def get_detail(character: Character, field: str) -> Any:
    return getattr(_row_holding(character, field), field)


def fingerprint(value: object) -> str:
    """A short hash of a value, by which a form detects that it was changed elsewhere."""
    comparable = sorted(value) if isinstance(value, tuple) else value
    return sha256(repr(comparable).encode()).hexdigest()[:12]


def edit_details(
    character: Character, author: Author, values: Mapping[str, Any], seen: Mapping[str, str]
) -> None:
    with character_change(character, Author(author.user), "details") as change:
        stored = {field: fingerprint(get_detail(character, field)) for field in values}
        edited = [
            field
            for field, value in values.items()
            if fingerprint(value) not in (seen.get(field), stored[field])
        ]
        conflicts = [field for field in edited if field in seen and seen[field] != stored[field]]
        if conflicts:
            raise ConflictError(conflicts)
        if "languages" in edited:
            _check_languages(character, values["languages"])
        for field in edited:
            change.update(_row_holding(character, field), **{field: values[field]})
        if edited:
            change.summary = f"Changed the {listed(edited)}."


def _check_languages(character: Character, languages: tuple[str, ...]) -> None:
    """Refuse to add languages beyond what Intelligence allows (C13 C), except from paper."""
    allowed = CrusaderSheet(character).build.extra_languages
    if (
        len(languages) > max(allowed, len(character.crusader.languages))
        and not character.shops_free
    ):
        raise RuleError(
            f"Your Intelligence allows {counted(allowed, 'more language')}, not {len(languages)}."
        )


def _row_holding(character: Character, field: str) -> Model:
    return character.stats if field in (*SIZE_AND_SPEECH, "book") else character
