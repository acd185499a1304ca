"""A guest whose browser has forgotten them asks for their seat back, and the referee decides."""

from django.db import transaction
from django.db.models import QuerySet

from characters.models import JournalEntry
from characters.services.journal import Author
from characters.services.party import seating
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.models import Campaign, Member, SeatClaim
from rules.services.campaigns import lock_campaign

MAX_CLAIMS = 20


def claimable_seats(campaign: Campaign) -> QuerySet[Member]:
    """The seats of players who are guests. Someone with an account can sign in instead."""
    return campaign.members.filter(user__is_guest=True, is_referee=False)


def open_claims(campaign: Campaign) -> QuerySet[SeatClaim]:
    return SeatClaim.objects.filter(member__campaign=campaign).select_related("member")


@transaction.atomic
def claim_seat(member: Member, user: User) -> None:
    """Ask for a seat, in place of any that the user has asked for at that table."""
    campaign = member.campaign
    lock_campaign(campaign)
    open_claims(campaign).filter(user=user).delete()
    if open_claims(campaign).count() >= MAX_CLAIMS:
        raise RuleError("Too many are waiting for the referee. Ask them to answer the others.")
    member.claims.create(user=user)


@transaction.atomic
def answer_claim(campaign: Campaign, author: Author, pk: int, *, confirmed: bool) -> Member:
    """Confirm or decline a claim, and return the seat.

    Confirming gives the seat and its characters to the claimant. What the old guest has in other
    campaigns does not move.
    """
    campaign.require_referee(author.user)
    lock_campaign(campaign)
    claim = open_claims(campaign).filter(pk=pk).first()
    if claim is None:
        raise RuleError("Nobody is waiting for that seat any more.")
    member, user = claim.member, claim.user
    claim.delete()
    if not confirmed:
        return member
    if campaign.members.filter(user=user).exists():
        raise RuleError("They have a seat by now. Hand the character over to it instead.")
    if not claimable_seats(campaign).filter(pk=member.pk).exists():
        raise RuleError(f"{member} has an account by now, and can sign in.")
    old_user, member.user = member.user_id, user
    member.save(update_fields=["user"])
    member.claims.all().delete()
    for character in campaign.characters.filter(owner=old_user):
        seating.hand_over(character, author, member)
    JournalEntry.objects.filter(character__campaign=campaign, author=old_user).update(author=user)
    User.objects.filter(pk=user.pk, is_guest=True).update(first_name=member.name)
    return member
