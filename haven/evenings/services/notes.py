"""The notes that a table shares."""

from django.db import transaction

from haven.evenings.models import Handout, Person
from rules.engine.errors import RuleError
from rules.models import Member
from rules.services.campaigns import lock_campaign

MAX_NOTES = 2000


@transaction.atomic
def add_note(member: Member, text: str, about: Person | Handout | None = None) -> None:
    campaign = member.campaign
    lock_campaign(campaign)
    if campaign.shared_notes.count() >= MAX_NOTES:
        raise RuleError(f"A campaign has at most {MAX_NOTES:,} shared notes.")
    subject = {str(about._meta.model_name): about} if about else {}
    campaign.shared_notes.create(author_id=member.user_id, by=member.name, text=text, **subject)


@transaction.atomic
def set_removed(member: Member, pk: int, *, removed: bool) -> None:
    """Take a note out of sight, or bring it back. Its author can still read it."""
    lock_campaign(member.campaign)
    notes = member.campaign.shared_notes.filter(pk=pk)
    if not (notes if member.is_referee else notes.filter(author=member.user_id)).update(
        removed=removed
    ):
        raise RuleError("Only its author or the referee can do that to a note.")
