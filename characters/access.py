"""Decides who may see a character. Anyone else gets a 404, as if it did not exist."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character
from haven.accounts.models import User
from haven.queries import compiled_once, first_or_404


def characters_of(user: User | AnonymousUser) -> QuerySet[Character]:
    if not isinstance(user, User):
        return Character.objects.none()
    own = Character.objects.filter(owner=user, campaign__is_trial=False)
    return own.select_related("campaign", "hero", "crusader")


def own_character(request: HttpRequest, pk: int) -> Character:
    """Return a character that the user owns or whose campaign they referee, or raise 404."""
    character = first_or_404(_character(pk))
    is_owner = character.owner_id == request.user.pk
    if not (is_owner or character.campaign.is_refereed_by(request.user)):
        raise Http404
    return character


def visible_character(request: HttpRequest, pk: int) -> Character:
    """Return a character that the user owns or sits at a table with, or raise 404."""
    character = get_object_or_404(Character.objects.select_related("campaign"), pk=pk)
    is_at_table = not character.deleted and character.campaign.has_member(request.user)
    if not (character.owner_id == request.user.pk or is_at_table):
        raise Http404
    return character


@compiled_once
def _character(pk: int) -> QuerySet[Character]:
    characters = Character.objects.select_related("campaign", "hero", "crusader")
    return characters.filter(pk=pk, deleted=False)
