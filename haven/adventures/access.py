"""Who may read, write or share which adventure. Anyone else gets a 404, as if there were none."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from haven.adventures.models import Adventure, Draft
from haven.adventures.services.drafts import draft_of
from haven.adventures.services.library import published_for, without_long_texts, written_by
from haven.queries import row_id
from rules.access import own_seat
from rules.models import Campaign


def visible_adventure(request: HttpRequest, pk: int = 0, link: str = "") -> Adventure:
    """Return the published adventure with that readers' link, or one in the user's library."""
    if link:
        shared = Adventure.objects.filter(owner__is_active=True).exclude(edition=None)
        return get_object_or_404(without_long_texts(shared), readers_link=link)
    return get_object_or_404(published_for(request.user), pk=pk)


def written_adventure(request: HttpRequest, pk: int) -> Adventure:
    """Return an adventure of which the user is the owner or a co-author."""
    rows = Adventure.objects.filter(written_by(request.user))
    return get_object_or_404(without_long_texts(rows), pk=pk)


def written_draft(request: HttpRequest, pk: int) -> Draft:
    return draft_of(written_adventure(request, pk))


def own_adventure(request: HttpRequest, pk: int) -> Adventure:
    rows = Adventure.objects.filter(owner=request.user.pk or 0)
    return get_object_or_404(without_long_texts(rows), pk=pk)


def campaign_written_for(request: HttpRequest) -> Campaign | None:
    """The campaign that `?campaign=` names, which the user must referee."""
    typed = request.GET.get("campaign")
    if typed is None:
        return None
    return own_seat(request, row_id(typed), is_referee=True).campaign
