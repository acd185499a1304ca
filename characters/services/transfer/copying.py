"""Copies a character into a solo campaign of their own."""

from uuid import UUID

from django.db import models, transaction

from characters.models import Character
from characters.services.journal import Author, character_change
from characters.services.roster import find_by_token
from characters.services.sheet_parts import all_parts
from rules.engine.words import NAME_LENGTH
from rules.services.campaigns import start_solo_campaign


@transaction.atomic
def copy_character(original: Character, author: Author, token: UUID) -> Character:
    """Copy a character. The copy has its own solo campaign and journal, and is in no fight."""
    if copy := find_by_token(author.user, token):
        return copy
    suffix = " (copy)"
    copy = Character.objects.select_related("campaign").get(pk=original.pk)
    rows = [
        copy.stats,
        *copy.portraits.filter(key=copy.portrait),
        *(row for part in all_parts() for row in part.rows(copy)),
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
    with character_change(copy, Author(author.user), "roster", undoable=False) as change:
        change.summary = f"Copied from {original}."
    return copy


def _insert(row: models.Model, **values: object) -> None:
    """Save a loaded row as a new one."""
    row.pk, row._state.adding = None, True
    for name, value in values.items():
        setattr(row, name, value)
    row.save()
