"""What a group's member is shown on whichever of its pages they have open."""

from typing import Any

from django import template

from characters.models import Character
from characters.services import claims
from characters.services.sheets import build_sheet
from haven.accounts.models import User
from rules.models import Campaign

register = template.Library()


@register.simple_tag
def waiting_calls(campaign: Campaign, user: User) -> list[Character]:
    """The user's characters who have yet to roll a check that the referee has called for."""
    called = campaign.characters.filter(owner=user, deleted=False, called__isnull=False)
    return [each for each in called if each.called and not each.called.result and _can_roll(each)]


@register.simple_tag
def waiting_claims(campaign: Campaign, user: User) -> list[Any]:
    return list(claims.open_claims(campaign)) if campaign.is_refereed_by(user) else []


def _can_roll(character: Character) -> bool:
    return not build_sheet(character).dead
