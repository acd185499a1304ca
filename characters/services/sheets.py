"""Builds the sheet of a character's game."""

from characters.models import (
    Character,
)
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.gamebook.sheet import HeroSheet
from rules.models import Campaign

Sheet = HeroSheet | CrusaderSheet


def sheet_class(campaign: Campaign) -> type[Sheet]:
    return HeroSheet if campaign.is_gamebook else CrusaderSheet


def build_sheet(character: Character) -> Sheet:
    """Build a sheet. Each part is read when it is first asked for, in one query."""
    return sheet_class(character.campaign)(character)
