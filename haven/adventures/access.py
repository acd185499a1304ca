"""Who may see which adventure. Anyone else gets a 404, as if there were none."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from haven.adventures.models import Adventure
from haven.adventures.services.library import adventures_for


def visible_adventure(request: HttpRequest, pk: int) -> Adventure:
    """Return a starter or one of the user's own, or raise 404."""
    return get_object_or_404(adventures_for(request.user), pk=pk)


def own_adventure(request: HttpRequest, pk: int) -> Adventure:
    return get_object_or_404(adventures_for(request.user), pk=pk, starter=None)
