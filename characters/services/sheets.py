"""Builds the sheet of a character's game."""

from characters.models import (
    Character,
)
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.gamebook.sheet import HeroSheet

Sheet = HeroSheet | CrusaderSheet


def build_sheet(character: Character) -> Sheet:
    """Each part is read when first asked for, in one query however long it is."""
    return HeroSheet(character) if character.is_hero else CrusaderSheet(character)
