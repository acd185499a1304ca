"""Serves a foe's portrait to its referee, and to those who have met it in a fight."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.access import fight_for
from combat.services.portraits import find_portraits
from haven.downloads import picture
from rules.access import refereed_campaign
from rules.models import Campaign


@require_safe
def in_bestiary(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    return _serve(refereed_campaign(request, pk), key)


@require_safe
def in_fight(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    fight = fight_for(request, pk)
    if not any(fighter.portrait == key for fighter in fight.state.fighters):
        raise Http404
    return _serve(fight.campaign, key)


def _serve(campaign: Campaign, key: str) -> HttpResponse:
    found = find_portraits(campaign.rulebook_id, [key])
    if not found:
        raise Http404
    return picture(found[key])
