"""Creating, locking and changing campaigns, and adding their members."""

from django.db import transaction
from django.dispatch import Signal, receiver
from django.utils import timezone

from haven.accounts.models import User
from haven.accounts.services import guest_leaving
from haven.queries import raise_version
from rules.engine.errors import RuleError
from rules.engine.options import Options
from rules.models import Campaign, Member, Rulebook, SeatClaim
from rules.models.campaign import Announcement, new_invitation
from rules.services.starters import copy_starter

MAX_MEMBERS = 100

campaign_changed = Signal()
"""Sent within the transaction, with `campaign`, `referee` and the fields' `names`."""


def start_solo_campaign(player: User, game: str, like: Campaign | None = None) -> Campaign:
    campaign = Campaign(referee=player, game=game, rulebook=Rulebook.starter(game))
    campaign.options = like.options if like else Options()
    if like:
        campaign.era, campaign.combat_system = like.era, like.combat_system
    campaign.save()
    return campaign


@transaction.atomic
def create_group_campaign(campaign: Campaign, referee: User) -> Campaign:
    """Save a new group campaign, with its own copy of every table."""
    campaign.referee, campaign.invitation, campaign.options = referee, new_invitation(), Options()
    campaign.rulebook = copy_starter(campaign.game, campaign.name)
    campaign.save()
    campaign.members.create(user=referee, name=str(referee), is_referee=True)
    return campaign


def lock_campaign(campaign: Campaign) -> None:
    """Lock the campaign until the transaction ends, and raise the version that phones poll.

    Every write to its characters and fights takes this lock first, so no two can deadlock.
    """
    if not raise_version(campaign):
        raise RuleError("This campaign has just been closed.")
    transaction.on_commit(lambda: setattr(campaign, "version", campaign.version + 1))


def lock_if_unchanged(campaign: Campaign) -> bool:
    """As `lock_campaign`, but only if nobody has taken the lock since the campaign was read.

    Returns whether it took the lock. After a rollback, read the campaign again.
    """
    if is_unchanged := raise_version(campaign, seen=campaign.version):
        campaign.version += 1
    return is_unchanged


@receiver(guest_leaving)
def _lock_guests_campaigns(guest: User, **kwargs: object) -> None:
    for campaign in Campaign.objects.filter(members__user=guest).order_by("pk"):
        lock_campaign(campaign)


@transaction.atomic
def change_campaign(campaign: Campaign, referee: User, **values: object) -> None:
    campaign.require_referee(referee)
    lock_campaign(campaign)
    for name, value in values.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=values)
    if "name" in values:
        Rulebook.objects.filter(pk=campaign.rulebook_id).update(name=campaign.name)
    campaign_changed.send(Campaign, campaign=campaign, referee=referee, names=set(values))


def announce(
    campaign: Campaign, referee: User, text: str, private_text: str = "", private_to: int = 0
) -> None:
    """Store a referee's message for the group's pages. Call it while the campaign is locked."""
    if campaign.is_refereed_by(referee):
        notify(campaign, referee, text, private_text, private_to)


def notify(
    campaign: Campaign, by: User, text: str, private_text: str = "", private_to: int = 0
) -> None:
    """As `announce`, from any member."""
    if not campaign.is_solo:
        campaign.announcement = Announcement(
            by=by.pk, at=timezone.now(), text=text, private_text=private_text, private_to=private_to
        )
        campaign.save(update_fields=["announcement"])


def require_seat_for(campaign: Campaign, user: User) -> None:
    if campaign.members.exclude(user=user).count() >= MAX_MEMBERS:
        raise RuleError(f"This table is full: it seats {MAX_MEMBERS}.")


@transaction.atomic
def join_campaign(campaign: Campaign, user: User, name: str) -> Member:
    lock_campaign(campaign)
    require_seat_for(campaign, user)
    member, _ = campaign.members.get_or_create(user=user, defaults={"name": name})
    SeatClaim.objects.filter(member__campaign=campaign, user=user).delete()
    if user.is_guest:
        user.first_name = name
        user.save(update_fields=["first_name"])
    return member


@transaction.atomic
def appoint_referee(campaign: Campaign, user: User) -> None:
    member = join_campaign(campaign, user, str(user))
    member.is_referee = True
    member.save(update_fields=["is_referee"])
