"""Who may see which fight. Anyone else gets a 404, as if there were none."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from combat.models import Fight


def fight_for(request: HttpRequest, pk: int) -> Fight:
    """Return the fight if the user is a member of its campaign, or raise 404.

    A solo fight is also hidden once its character has been deleted.
    """
    fight = get_object_or_404(Fight.objects.select_related("campaign"), pk=pk)
    if fight.campaign.is_solo and fight.participants.filter(character__deleted=True).exists():
        raise Http404
    if not fight.campaign.has_member(request.user):
        raise Http404
    return fight
