"""Who may see which fight. Anyone else gets a 404, as if there were none."""

from datetime import datetime
from functools import lru_cache
from time import monotonic

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from combat.models import Fight
from combat.services.loaded_fight import LoadedFight
from haven.accounts.navigation import is_htmx
from haven.queries import compiled_once, first, first_or_404

MOST_SHARED = 100
SHARED_SECONDS = 10
"""The longest that a write which raises no version goes unseen, such as an edit of a table."""


def fight_for(request: HttpRequest, pk: int) -> Fight:
    """Return the fight if the user is a member of its campaign, or raise 404.

    A solo fight is also hidden once its character has been deleted.
    """
    return loaded_fight_for(request, pk).fight


def loaded_fight_for(request: HttpRequest, pk: int) -> LoadedFight:
    loaded = LoadedFight(first_or_404(_fight(pk)))
    campaign = loaded.fight.campaign
    if not campaign.has_member(request.user):
        raise Http404
    if campaign.is_solo and any(row.character.deleted for row in loaded.participants.values()):
        raise Http404
    return loaded


def fight_to_show(request: HttpRequest, pk: int) -> LoadedFight:
    """Like `fight_for`, but loaded, and not to be changed.

    After a change, all the phones at a table redraw at once. They share one load of the fight.
    """
    is_redraw = is_htmx(request) and "open" not in request.GET
    if is_redraw and (seen := first(_version_for_member(pk, request.user.pk or 0))):
        return _shared_fight(pk, *seen, monotonic() // SHARED_SECONDS)
    return loaded_fight_for(request, pk)


@compiled_once
def _version_for_member(fight: int, user: int) -> QuerySet[Fight, tuple[datetime, int]]:
    fights = Fight.objects.filter(pk=fight, campaign__members__user=user)
    return fights.values_list("started_at", "campaign__version")


@lru_cache(maxsize=0 if settings.DEBUG else MOST_SHARED)
def _shared_fight(
    pk: int, started_at: datetime, campaign_version: int, period: float
) -> LoadedFight:
    """The services raise the version at every change to a fight, sheet, seat or setting."""
    return LoadedFight(first_or_404(_fight(pk)))


@compiled_once
def _fight(pk: int) -> QuerySet[Fight]:
    return Fight.objects.select_related("campaign").filter(pk=pk)
