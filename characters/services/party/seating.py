"""Characters and players coming to a group's table, and leaving it. No character is ever lost."""

from django.db import transaction

from characters.models import Character
from characters.services.guards import require_no_fight
from characters.services.journal import Author, Change, character_change
from characters.services.party.checks import clear_calls
from characters.services.party.date import party_hour
from rules.engine.errors import RuleError
from rules.models import Campaign, Member
from rules.services.campaigns import lock_campaign, start_solo_campaign


@transaction.atomic
def bring_character(character: Character, author: Author, campaign: Campaign) -> None:
    """Move a finished solo character into a group campaign, with all that they have.

    From then on only the referee can award them anything, so the approved values hold.
    """
    with character_change(character, author, "roster", undoable=False) as change:
        require_no_fight(character)
        if (
            not (character.campaign.is_solo and character.finished)
            or character.campaign.game != campaign.game
        ):
            raise RuleError(f"{character} cannot be brought to this campaign.")
        change.summary = f"Brought to {campaign}."
        _move(change, campaign, character.campaign, approved=campaign.is_refereed_by(author.user))


def approve_character(character: Character, author: Author) -> None:
    character.campaign.require_referee(author.user)
    with character_change(character, author, "roster", undoable=False) as change:
        lead = character.clock - party_hour(character.campaign)
        Character.objects.filter(pk=character.pk).update(clock_lead=lead)
        change.update(character, approved=True)
        change.summary = "Approved by the referee."


def return_to_solo_play(character: Character, author: Author) -> None:
    """Move a character from a group to a solo campaign, with all that they have now."""
    with character_change(character, author, "roster", undoable=False) as change:
        require_no_fight(character)
        group = character.campaign
        change.summary = f"Left {group}."
        home = character.solo_campaign or start_solo_campaign(character.owner, group.game, group)
        _move(change, home, None, approved=True)


def hand_over(character: Character, author: Author, member: Member) -> None:
    character.campaign.require_referee(author.user)
    with character_change(character, author, "roster", undoable=False) as change:
        character.owner = member.user
        character.solo_campaign = None
        character.token = None
        character.save(update_fields=["owner", "solo_campaign", "token"])
        change.summary = f"Handed to {member}."


@transaction.atomic
def set_away(member: Member, author: Author, *, is_away: bool) -> None:
    """Mark a player as away, or as back. Players may do that for themselves."""
    campaign = member.campaign
    lock_campaign(campaign)
    if member.user_id != author.user.pk:
        campaign.require_referee(author.user)
    campaign.members.filter(pk=member.pk).update(is_away=is_away)
    member.is_away = is_away
    if is_away:
        clear_calls(campaign.characters.filter(owner=member.user_id), author)


@transaction.atomic
def remove_member(member: Member, author: Author) -> None:
    """Remove a player, whose characters return to solo play. Players may remove themselves."""
    campaign = member.campaign
    lock_campaign(campaign)
    if member.user_id != author.user.pk:
        campaign.require_referee(author.user)
    if member.user_id == campaign.referee_id:
        raise RuleError(f"{member} founded this campaign, and can only close it.")
    for character in campaign.characters.filter(owner=member.user_id):
        return_to_solo_play(character, author)
    member.delete()


@transaction.atomic
def close_campaign(campaign: Campaign, author: Author) -> None:
    """Delete a campaign with its tables, fights and notes. Its characters return to solo play."""
    if author.user.pk != campaign.referee_id:
        raise RuleError("Only the referee who founded a campaign can close it.")
    lock_campaign(campaign)
    campaign.characters.update(fighting=False)
    for character in campaign.characters.all():
        return_to_solo_play(character, author)
    campaign.delete()
    campaign.rulebook.delete()


def _move(
    change: Change, campaign: Campaign, solo_campaign: Campaign | None, *, approved: bool
) -> None:
    """Move a character. What was done under the previous referee can no longer be undone."""
    character = change.character
    character.clock_lead = 0 if campaign.is_solo else character.clock - party_hour(campaign)
    character.campaign = campaign
    character.solo_campaign = solo_campaign
    character.approved = approved
    character.called = None
    character.save(update_fields=["campaign", "solo_campaign", "approved", "called", "clock_lead"])
    character.journal.update(undoable=False)
