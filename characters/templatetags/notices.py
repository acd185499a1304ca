"""Template tags for what a group's members see at the top of any of its pages."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import QuerySet
from django.template import Context
from django.utils import timezone

from characters.models import Character
from characters.services.party import claims
from characters.services.party.queries import playing_characters
from characters.services.sheets import build_sheet
from haven.accounts.models import User
from haven.accounts.navigation import without_panel
from haven.queries import compiled_once
from rules.models import Campaign, SeatClaim

register = template.Library()
register.filter(without_panel)

ANNOUNCED_FOR = timedelta(minutes=1)


@register.simple_tag
def waiting_calls(campaign: Campaign, user: User) -> list[Character]:
    """The user's characters who have yet to roll a check that the referee has called for."""
    called = _called(campaign.pk, user.pk)
    for each in called:
        each.campaign = campaign
    return [each for each in called if each.called and not each.called.result and _can_roll(each)]


@register.simple_tag
def waiting_claims(campaign: Campaign, user: User) -> list[SeatClaim]:
    return _claims(campaign.pk) if campaign.is_refereed_by(user) else []


@register.simple_tag
def announcement(campaign: Campaign, user: User) -> str:
    """What another member has just done, in the words meant for this user."""
    latest = campaign.announcement
    if latest is None or latest.by == user.pk or timezone.now() - latest.at > ANNOUNCED_FOR:
        return ""
    return latest.private_text if latest.private_to == user.pk else latest.text


@register.simple_tag(takes_context=True)
def seated_character(context: Context, campaign: Campaign | None, user: User) -> Character | None:
    """A player's latest character in a group, for the header of a page that is about none."""
    if not campaign or context.get("character") or campaign.is_refereed_by(user):
        return None
    return None if campaign.is_solo else playing_characters(campaign).filter(owner=user.pk).last()


def _can_roll(character: Character) -> bool:
    return not build_sheet(character).dead


@compiled_once
def _called(campaign: int, owner: int) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=campaign, owner=owner, deleted=False)
    return characters.filter(called__isnull=False)


@compiled_once
def _claims(campaign: Any) -> QuerySet[SeatClaim]:
    return claims.open_claims(campaign)
