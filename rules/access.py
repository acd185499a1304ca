"""Whose campaigns and tables are whose. Anyone else gets a 404, as if there were none."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from haven.accounts.models import User
from rules.models import Campaign, Member, Rulebook


def seats_of(user: User | AnonymousUser) -> QuerySet[Member]:
    return Member.objects.filter(user=user.pk or 0)


def own_seat(request: HttpRequest, campaign_pk: int, **more: bool) -> Member:
    seats = seats_of(request.user).select_related("campaign")
    return get_object_or_404(seats, campaign=campaign_pk, **more)


def refereed_by(user: User | AnonymousUser) -> QuerySet[Campaign]:
    """His group campaigns."""
    return Campaign.objects.filter(pk__in=seats_of(user).filter(is_referee=True).values("campaign"))


def rulebooks_of(user: User | AnonymousUser) -> QuerySet[Rulebook]:
    """Those of his campaigns; for the site's owner, the starters too."""
    his = Q(pk__in=refereed_by(user).values("rulebook"))
    return Rulebook.objects.filter(his | Q(is_starter=True) if user.is_superuser else his)


def own_campaign(request: HttpRequest, pk: int) -> Campaign:
    """One at whose table he sits, or one of his solo campaigns."""
    his = Q(referee=request.user.pk or 0) | Q(pk__in=seats_of(request.user).values("campaign"))
    return get_object_or_404(Campaign.objects.filter(his), pk=pk)
