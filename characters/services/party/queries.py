"""Finds the characters of a campaign."""

from django.db.models import QuerySet

from characters.models import Character
from characters.services.sheets import Sheet, sheet_class
from rules.models import Campaign


def all_characters(campaign: Campaign) -> QuerySet[Character]:
    """The campaign's characters, including those who are unfinished or not yet approved."""
    characters = campaign.characters.filter(deleted=False)
    return characters.select_related("hero", "crusader").order_by("pk")


def playing_characters(campaign: Campaign) -> QuerySet[Character]:
    return all_characters(campaign).filter(finished=True, approved=True)


def present_characters(campaign: Campaign) -> QuerySet[Character]:
    """Those in play whose players are not away."""
    away = campaign.members.filter(is_away=True).values("user")
    return playing_characters(campaign).exclude(owner__in=away)


def companions(character: Character) -> QuerySet[Character]:
    others = playing_characters(character.campaign).exclude(pk=character.pk)
    return others if character.approved else others.none()


def sheets_of(campaign: Campaign, characters: QuerySet[Character]) -> list[Sheet]:
    """Build the characters' sheets in a fixed number of queries."""
    return list(sheet_class(campaign).for_party(campaign, characters))
