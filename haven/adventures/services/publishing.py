"""Publishes a draft, and decides who may read it and who may write it."""

from secrets import token_urlsafe

from django.db import transaction

from haven.accounts.models import User
from haven.adventures.models import Adventure, Coauthor, Draft, Sharing
from haven.adventures.services import library, versions
from haven.adventures.services.files import Manuscript
from rules.engine.errors import RuleError

MAX_COAUTHORS = 20


@transaction.atomic
def publish(draft: Draft, manuscript: Manuscript) -> None:
    """Make the manuscript the edition that new plays begin with."""
    locked = Draft.objects.select_for_update().get(pk=draft.pk)
    if locked.text != manuscript.source:
        raise RuleError("The text has just been changed. Look it over, and publish again.")
    library.replace_text(draft.adventure, manuscript)
    versions.keep_present(locked, "Published")


def share(adventure: Adventure, sharing: Sharing) -> None:
    """A private adventure has no link, so making it private ends the old one for good."""
    link = "" if sharing == Sharing.PRIVATE else adventure.readers_link or token_urlsafe(16)
    adventure.sharing, adventure.readers_link = sharing, link
    adventure.save(update_fields=["sharing", "readers_link"])


def invite_coauthors(adventure: Adventure, *, is_open: bool) -> None:
    adventure.coauthors_link = (adventure.coauthors_link or token_urlsafe(16)) if is_open else ""
    adventure.save(update_fields=["coauthors_link"])


def add_coauthor(adventure: Adventure, user: User) -> None:
    if adventure.coauthors.exclude(user=user).count() >= MAX_COAUTHORS:
        raise RuleError(f"An adventure has at most {MAX_COAUTHORS} co-authors.")
    if user.pk != adventure.owner_id:
        Coauthor.objects.get_or_create(adventure=adventure, user=user)


@transaction.atomic
def remove_coauthor(adventure: Adventure, coauthor: int) -> None:
    """This ends the invitation too, by which they could come back."""
    adventure.coauthors.filter(pk=coauthor).delete()
    invite_coauthors(adventure, is_open=False)


def hand_over_adventures(owner: User) -> None:
    """Give each adventure that has a co-author to the first of them."""
    for adventure in owner.adventures.all():
        if heir := adventure.coauthors.exclude(user=owner).first():
            Adventure.objects.filter(pk=adventure.pk).update(owner=heir.user_id)
            heir.delete()
