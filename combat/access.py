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

MOST_SHARED = 200
SHARED_SECONDS = 10
"""The longest that a write which raises no version goes unseen, such as an edit of a table."""


def fight_for(request: HttpRequest, pk: int) -> Fight:
    return loaded_fight_for(request, pk).fight


def loaded_fight_for(request: HttpRequest, pk: int) -> LoadedFight:
    """Return the fight if the user is a member of its campaign, or raise 404.

    A solo fight is also hidden once its character has been deleted.
    """
    loaded = LoadedFight(first_or_404(_fight(pk)))
    campaign = loaded.fight.campaign
    if not campaign.has_member(request.user):
        raise Http404
    if campaign.is_solo and any(row.character.deleted for row in loaded.participants.values()):
        raise Http404
    return loaded


def fight_to_show(request: HttpRequest, pk: int) -> LoadedFight:
    """Like `loaded_fight_for`, but not to be changed.

    After a change, all the phones at a table redraw at once. They share one load of the fight.
    """
    is_redraw = is_htmx(request) and "open" not in request.GET
    if not (is_redraw and (latest := first(_version_for_member(pk, request.user.pk or 0)))):
        return loaded_fight_for(request, pk)
    shared = _shared_fights()
    loaded = shared.get(pk)
    # The services raise the version at every change to a fight, sheet, seat or setting.
    if not loaded or (loaded.fight.started_at, loaded.fight.campaign.version) != latest:
        loaded = shared[pk] = LoadedFight(first_or_404(_fight(pk)))
    return loaded


def fight_after_post(request: HttpRequest, before: LoadedFight) -> LoadedFight:
    """The fight as a posted form has left it, read again only if it has to be.

    A group's fight is then shared with the table's other phones.
    """
    fight = before.fight
    if fight.campaign.is_solo:
        return before.after_move or LoadedFight(fight)
    if before.after_move:
        _shared_fights()[fight.pk] = before.after_move
    return before.after_move or fight_to_show(request, fight.pk)


def _shared_fights() -> dict[int, LoadedFight]:
    shared = _shared_during(monotonic() // SHARED_SECONDS)
    if len(shared) > MOST_SHARED:
        shared.clear()
    return shared


@lru_cache(maxsize=0 if settings.DEBUG else 1)
def _shared_during(period: float) -> dict[int, LoadedFight]:
    """Each period starts with none, and the last one's are dropped."""
    return {}


@compiled_once
def _version_for_member(fight: int, user: int) -> QuerySet[Fight, tuple[datetime, int]]:
    fights = Fight.objects.filter(pk=fight, campaign__members__user=user)
    return fights.values_list("started_at", "campaign__version")


@compiled_once
def _fight(pk: int) -> QuerySet[Fight]:
    return Fight.objects.select_related("campaign").filter(pk=pk)
