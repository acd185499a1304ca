"""A referee's secret rolls and private notes."""

from django.db.models import QuerySet

from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author
from haven.queries import compiled_once
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.models import Campaign, Secret


def roll_in_secret(campaign: Campaign, author: Author, code: DieCode, reason: str) -> None:
    campaign.require_referee(author.user)
    roll = author.dice.roll(code, str(code))
    campaign.secrets.create(text=f"{reason or 'Rolled'} {code}: {roll.total}.", rolls=(roll,))


def add_private_note(campaign: Campaign, author: Author, text: str) -> None:
    campaign.require_referee(author.user)
    campaign.secrets.create(text=text)


def remove_secret(campaign: Campaign, author: Author, pk: int) -> None:
    """Hide a secret without deleting it, so that it can be brought back."""
    campaign.require_referee(author.user)
    campaign.secrets.filter(pk=pk).update(removed=True)


def restore_secret(campaign: Campaign, author: Author, pk: int) -> None:
    campaign.require_referee(author.user)
    removed_secrets(campaign).filter(pk=pk).update(removed=False)


def removed_secrets(campaign: Campaign) -> QuerySet[Secret]:
    return Secret.with_removed.filter(campaign=campaign, removed=True)


def latest_secrets(campaign: Campaign, count: int | None, *, removed: bool = False) -> list[Secret]:
    return _latest(campaign.pk, count=count, removed=removed)


@compiled_once
def _latest(campaign: int, *, count: int | None, removed: bool) -> QuerySet[Secret]:
    return Secret.with_removed.filter(campaign=campaign, removed=removed)[:count]


def edit_private_note(campaign: Campaign, author: Author, pk: int, text: str, seen: str) -> None:
    """Rewrite a note, and restore it if removed. `seen` is the fingerprint of its old text."""
    campaign.require_referee(author.user)
    note = private_note(campaign, pk)
    if note is None:
        raise RuleError("There is no such note.")
    if text != note.text and fingerprint(note.text) != seen:
        raise ConflictError(["note"])
    note.text, note.removed = text, False
    note.save(update_fields=["text", "removed"])


def private_note(campaign: Campaign, pk: int) -> Secret | None:
    """Find a note, even a removed one. A secret roll gives None, as it cannot be rewritten."""
    note = Secret.with_removed.filter(campaign=campaign, pk=pk).first()
    return note if note and not note.rolls else None
