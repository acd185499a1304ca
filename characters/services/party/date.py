"""The party's one date."""

from django.db.models import F, Max

from rules.models import Campaign


def party_hour(campaign: Campaign) -> int:
    """The date in hours: that of whoever has got furthest."""
    party = campaign.characters.filter(deleted=False, finished=True, approved=True)
    return max(0, party.aggregate(hour=Max(F("clock") - F("clock_lead")))["hour"] or 0)
