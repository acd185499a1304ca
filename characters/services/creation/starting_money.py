"""Keeps an unfinished character's money at the campaign's starting sum until they buy (C10)."""

from typing import Any

from characters.services.journal import Author, character_change
from haven.accounts.models import User
from rules.models import Campaign


def follow_starting_money(
    campaign: Campaign, referee: User, names: set[str], **kwargs: Any
) -> None:
    """On `campaign_changed`, give the new starting money to drafts that have bought nothing."""
    if "starting_money" not in names:
        return
    drafts = campaign.characters.filter(finished=False).exclude(money=campaign.starting_money)
    for character in drafts.exclude(possessions__price_paid__isnull=False):
        with character_change(character, Author(referee), "creation", undoable=False) as change:
            change.update(character, money=campaign.starting_money)
            change.summary = f"The referee made the starting money ¥{campaign.starting_money}."
