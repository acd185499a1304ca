"""Looks up the campaigns and rulebooks that a user may see. Anyone else gets a 404."""

from collections.abc import Collection

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.db.models import BigIntegerField, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from haven.accounts.models import User
from haven.queries import compiled_once, first_or_404
from rules.models import Campaign, Member, Rulebook


def seats_of(user: User | AnonymousUser) -> QuerySet[Member]:
    return Member.objects.filter(user=user.pk or 0)


def own_seat(request: HttpRequest, campaign_pk: int, **more: bool) -> Member:
    return first_or_404(_seat(campaign_pk, request.user.pk or 0, **more))


@compiled_once
def _seat(campaign: int, user: int, **more: bool) -> QuerySet[Member]:
    return Member.objects.select_related("campaign").filter(campaign=campaign, user=user, **more)


def refereed_by(user: User | AnonymousUser) -> QuerySet[Campaign]:
    """The group campaigns in which the user is a referee."""
    return Campaign.objects.filter(pk__in=seats_of(user).filter(is_referee=True).values("campaign"))


def rulebooks_of(user: User | AnonymousUser) -> QuerySet[Rulebook]:
    """The rulebooks of the campaigns that the user referees; for a superuser, the starters too."""
    refereed = Q(pk__in=refereed_by(user).values("rulebook"))
    return Rulebook.objects.filter(refereed | Q(is_starter=True) if user.is_superuser else refereed)


def own_campaign(request: HttpRequest, pk: int) -> Campaign:
    """The campaign, if the user is a member or it is their solo campaign; otherwise a 404."""
    campaign = get_object_or_404(Campaign, pk=pk)
    if not campaign.has_member(request.user):
        raise Http404
    return campaign


def refereed_campaign(request: HttpRequest, pk: int) -> Campaign:
    """The campaign, if the user referees it; otherwise a 404. Solo players referee their own."""
    campaign = get_object_or_404(Campaign, pk=pk)
    if not campaign.is_refereed_by(request.user):
        raise Http404
    return campaign


def polled_version(request: HttpRequest, campaign_pk: int) -> list[int]:
    """A list holding the campaign's version, or an empty one if the user is not a member.

    Every phone asks each second, so this bypasses the ORM and does not load the user. A session
    that a new password has ended learns only that something changed.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT c.version FROM rules_campaign c JOIN rules_member m ON m.campaign_id = c.id "
            "WHERE c.id = %s AND m.user_id = %s",
            [
                min(campaign_pk, BigIntegerField.MAX_BIGINT),
                int(request.session.get(SESSION_KEY, 0)),
            ],
        )
        return [version for (version,) in cursor.fetchall()]


def seat_versions(seats: Collection[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """The version of the campaign at each seat that still exists, by campaign and user."""
    members = Member.objects.filter(campaign__in={campaign for campaign, _ in seats})
    rows = members.order_by().values_list("campaign", "user", "campaign__version")
    return {(campaign, user): version for campaign, user, version in rows}
