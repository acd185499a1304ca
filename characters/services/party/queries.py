"""Finds the characters of a campaign."""

from django.db.models import QuerySet

from characters.models import Character
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.sheets import Sheet, build_sheet
from rules.engine.faith import level_of
from rules.models import Campaign
from rules.services import tables


def all_characters(campaign: Campaign) -> QuerySet[Character]:
    """Everyone at the table, with those who are unfinished or wait for the referee."""
    characters = campaign.characters.filter(deleted=False)
    return characters.select_related("hero", "crusader").order_by("pk")


def playing_characters(campaign: Campaign) -> QuerySet[Character]:
    return all_characters(campaign).filter(finished=True, approved=True)


def companions(character: Character) -> QuerySet[Character]:
    others = playing_characters(character.campaign).exclude(pk=character.pk)
    return others if character.approved else others.none()


def sheets_of(campaign: Campaign, characters: QuerySet[Character]) -> list[Sheet]:
    """In the same few queries, however many they are."""
    chart = [] if campaign.is_gamebook else tables.faith_levels(campaign)
    parts = ["possessions"] if campaign.is_gamebook else ["possessions", "skills"]
    sheets = [build_sheet(character) for character in characters.prefetch_related(*parts)]
    for sheet in sheets:
        if isinstance(sheet, CrusaderSheet):
            sheet.faith = level_of(sheet.stats.faith, chart)
    return sheets
