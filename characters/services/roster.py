"""A player's characters: starting, copying, deleting and bringing back."""

from uuid import UUID

from django.db import transaction

from characters.models import Character
from characters.models.character import stats_model
from characters.services.guards import require_no_fight
from characters.services.journal import Author, character_change
from characters.services.party.date import party_hour
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign
from rules.services.campaigns import lock_campaign, start_solo_campaign


@transaction.atomic
def start_character(
    owner: User, game: str, token: UUID | None = None, group: Campaign | None = None
) -> Character:
    """Create a draft character in the group, or else in a new solo campaign.

    In a group, a player's second and later characters need the referee's approval, because each
    brings its own starting money.
    """
    campaign = group or start_solo_campaign(owner, game)
    lock_campaign(campaign)
    seat = group.members.filter(user=owner).first() if group else None
    approved = (
        campaign.is_refereed_by(owner) or not campaign.characters.filter(owner=owner).exists()
    )
    character = Character.objects.create(
        player=seat.name[:NAME_LENGTH] if seat else "",
        owner=owner,
        campaign=campaign,
        money=campaign.starting_money,
        token=token,
        approved=approved,
        clock_lead=-party_hour(group) if group else 0,
    )
    stats_model(campaign.game).objects.create(character=character)
    return character


def find_untouched_draft(owner: User, game: str, group: Campaign | None = None) -> Character | None:
    drafts = Character.objects.filter(owner=owner, campaign__game=game, version=0)
    if group:
        return drafts.filter(campaign=group).first()
    return drafts.filter(campaign__invitation=None).first()


def find_by_token(owner: User, token: UUID) -> Character | None:
    """Find the character that a form with this token has already made.

    This locks the owner until the transaction ends, so that a second tap waits for the first.
    """
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    return Character.objects.filter(owner=owner, token=token).first()


def delete_character(character: Character, author: Author) -> None:
    """Mark a character as deleted. The rows are kept, so that they can be brought back."""
    with character_change(character, author, "roster", undoable=False) as change:
        if author.user.pk != character.owner_id:
            raise RuleError(f"Only the player can delete {character}.")
        if not character.campaign.is_solo:
            require_no_fight(character)
        change.summary = "Deleted."
        change.update(character, deleted=True)


def restore_character(character: Character, author: Author) -> None:
    with character_change(character, author, "roster", undoable=False) as change:
        change.summary = "Brought back." if character.deleted else ""
        change.update(character, deleted=False)
