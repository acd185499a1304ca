"""Who may see which character. Anyone else gets a 404, as if there were none."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character
from haven.accounts.models import User


def characters_of(user: User | AnonymousUser) -> QuerySet[Character]:
    if not isinstance(user, User):
        return Character.objects.none()
    return Character.objects.filter(owner=user).select_related("campaign", "hero", "crusader")


def own_character(request: HttpRequest, pk: int) -> Character:
    return get_object_or_404(characters_of(request.user), pk=pk, deleted=False)
