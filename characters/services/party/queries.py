"""Finds the characters of a campaign."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.models import Character
from characters.services.sheets import Sheet, sheet_class
from haven.queries import compiled_once
from rules.models import Campaign, Member


def all_characters(campaign: Campaign) -> QuerySet[Character]:
    """The campaign's characters, including those who are unfinished or not yet approved."""
    return _with_stats(campaign.characters.all())


def playing_characters(campaign: Campaign) -> QuerySet[Character]:
    return all_characters(campaign).filter(finished=True, approved=True)


def present_characters(campaign: Campaign) -> QuerySet[Character]:
    """Those in play whose players are not away."""
    away = campaign.members.filter(is_away=True).values("user")
    return playing_characters(campaign).exclude(owner__in=away)


def companions(character: Character) -> QuerySet[Character]:
    others = playing_characters(character.campaign).exclude(pk=character.pk)
    return others if character.approved else others.none()


def solo_characters(user: int, game: str) -> QuerySet[Character]:
    """The user's characters who could be brought to a table of that game."""
    alone = Character.objects.filter(campaign__invitation=None, campaign__is_trial=False)
    return alone.filter(owner=user, campaign__game=game, finished=True, deleted=False)


def can_bring_character(member: Member) -> bool:
    return bool(_any_solo_character(member.user_id, member.campaign.game))


def sheets_of(campaign: Campaign, characters: Iterable[Character]) -> list[Sheet]:
    """Build the characters' sheets in a fixed number of queries."""
    return list(sheet_class(campaign).for_party(campaign, characters))


def all_sheets(campaign: Campaign) -> list[Sheet]:
    characters = _characters(campaign.pk)
    for character in characters:
        character.campaign = campaign
    return sheets_of(campaign, characters)


def members_of(campaign: Campaign) -> list[Member]:
    return _members(campaign.pk)


def _with_stats(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.filter(deleted=False).select_related("hero", "crusader").order_by("pk")


@compiled_once
def _characters(campaign: int) -> QuerySet[Character]:
    return _with_stats(Character.objects.filter(campaign=campaign))


@compiled_once
def _members(campaign: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign)


@compiled_once
def _any_solo_character(user: int, game: str) -> QuerySet[Character, int]:
    return solo_characters(user, game).values_list("pk", flat=True)[:1]
