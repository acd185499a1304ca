"""Who may see which fight. Anyone else gets a 404, as if there were none."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from combat.models import Fight, Participant
from haven.queries import compiled_once, first_or_404


def fight_for(request: HttpRequest, pk: int) -> Fight:
    """Return the fight if the user is a member of its campaign, or raise 404.

    A solo fight is also hidden once its character has been deleted.
    """
    fight = first_or_404(_fight(pk))
    if fight.campaign.is_solo and _deleted_fighters(pk):
        raise Http404
    if not fight.campaign.has_member(request.user):
        raise Http404
    return fight


@compiled_once
def _fight(pk: int) -> QuerySet[Fight]:
    return Fight.objects.select_related("campaign").filter(pk=pk)


@compiled_once
def _deleted_fighters(fight: int) -> QuerySet[Participant, int]:
    return Participant.objects.filter(fight=fight, character__deleted=True).values_list(
        "pk", flat=True
    )
