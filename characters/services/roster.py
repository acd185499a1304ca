"""A player's characters: starting, copying, deleting and bringing back."""

from uuid import UUID

from django.db import models, transaction

from characters.models import Character, CrusaderStats, HeroStats
from characters.services.guards import require_peace
from characters.services.journal import Author, changing
from characters.services.snapshots import PARTS
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign
from rules.services.campaigns import hold, start_solo_campaign


@transaction.atomic
def start_character(
    owner: User, game: str, token: UUID | None = None, group: Campaign | None = None
) -> Character:
    """In a group, any but a player's first waits for the referee: each brings a full purse."""
    campaign = group or start_solo_campaign(owner, game)
    hold(campaign)
    seat = group and group.members.filter(user=owner).first()
    character = Character.objects.create(
        player=seat.name[:NAME_LENGTH] if seat else "",
        owner=owner,
        campaign=campaign,
        money=campaign.starting_money,
        token=token,
        approved=campaign.is_refereed_by(owner)
        or not campaign.characters.filter(owner=owner).exists(),
    )
    (HeroStats if campaign.is_gamebook else CrusaderStats).objects.create(character=character)
    return character


def untouched_draft(owner: User, game: str, group: Campaign | None = None) -> Character | None:
    drafts = Character.objects.filter(owner=owner, campaign__game=game, version=0)
    return (
        drafts.filter(campaign=group) if group else drafts.filter(campaign__invitation=None)
    ).first()


def made_by_tap(owner: User, token: UUID) -> Character | None:
    """Locks the owner until the transaction ends, so that a double tap waits for the first."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    return Character.objects.filter(owner=owner, token=token).first()


@transaction.atomic
def copy_character(original: Character, author: Author, token: UUID) -> Character:
    """The copy has a campaign and a journal of its own, and is in no fight."""
    if copy := made_by_tap(author.user, token):
        return copy
    suffix = " (copy)"
    copy = Character.objects.select_related("campaign").get(pk=original.pk)
    rows = [
        copy.stats,
        *(row for part in PARTS for row in getattr(copy, part).all()),
    ]
    _insert(
        copy,
        owner_id=author.user.pk,
        campaign=start_solo_campaign(author.user, copy.campaign.game, like=copy.campaign),
        solo_campaign=None,
        called=None,
        approved=True,
        name=copy.name[: NAME_LENGTH - len(suffix)] + suffix,
        token=token,
        fighting=False,
    )
    for row in rows:
        _insert(row, character_id=copy.pk)
    with changing(copy, Author(author.user), "roster", undoable=False) as change:
        change.summary = f"Copied from {original}."
    return copy


def delete_character(character: Character, author: Author) -> None:
    """Only hides him: Haven never loses a character."""
    with changing(character, author, "roster", undoable=False) as change:
        if author.user.pk != character.owner_id:
            raise RuleError(f"Only the player can delete {character}.")
        if not character.campaign.is_solo:
            require_peace(character)
        change.summary = "Deleted."
        change.update(character, deleted=True)


def restore_character(character: Character, author: Author) -> None:
    with changing(character, author, "roster", undoable=False) as change:
        change.summary = "Brought back." if character.deleted else ""
        change.update(character, deleted=False)


def _insert(row: models.Model, **values: object) -> None:
    """Save a loaded row as a new one."""
    row.pk, row._state.adding = None, True
    for name, value in values.items():
        setattr(row, name, value)
    row.save()
