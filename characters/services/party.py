"""A group's characters together: their sheets, what they pass round, and calls for a check."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.models import Character
from characters.models.character import Call
from characters.services.checks import subjects_of
from characters.services.details import ConflictError, fingerprint
from characters.services.holdings import add_item, move_purse, possession_of, remove_pieces
from characters.services.journal import Author, Change, awarding, changing, link_together
from characters.services.sheets import CrusaderSheet, HeroSheet, Sheet, build_sheet
from rules.engine import checks
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.faith import level_of
from rules.engine.terms import Score
from rules.engine.words import times
from rules.models import Campaign, Secret
from rules.services import tables


def present(campaign: Campaign) -> QuerySet[Character]:
    """Everyone at the table, with those who are unfinished or wait for the referee."""
    characters = campaign.characters.filter(deleted=False)
    return characters.select_related("hero", "crusader").order_by("pk")


def playing(campaign: Campaign) -> QuerySet[Character]:
    return present(campaign).filter(finished=True, approved=True)


def companions(character: Character) -> QuerySet[Character]:
    others = playing(character.campaign).exclude(pk=character.pk)
    return others if character.approved else others.none()


def sheets_of(campaign: Campaign, characters: QuerySet[Character]) -> list[Sheet]:
    """In the same few queries, however many they are."""
    chart = [] if campaign.is_gamebook else tables.faith_levels(campaign)
    parts = ["possessions"] if campaign.is_gamebook else ["possessions", "skills"]
    sheets = [build_sheet(character) for character in characters.prefetch_related(*parts)]
    for sheet in sheets:
        if isinstance(sheet, CrusaderSheet):
            sheet.faith = level_of(sheet.stats.faith, chart)
    return sheets


def give(character: Character, author: Author, receiver: Character, key: str, amount: int) -> None:
    """Pieces of the possession with that key, or with no key, money."""
    with (
        changing(character, author, "passing") as giving,
        changing(receiver, Author(author.user), "passing") as taking,
    ):
        if not companions(character).filter(pk=receiver.pk).exists():
            raise RuleError(f"{receiver} is not one of {character}'s companions.")
        what = (
            _pass_item(giving, taking, key, amount) if key else _pass_money(giving, taking, amount)
        )
        giving.summary, taking.summary = (
            f"Gave {what} to {receiver}.",
            f"Got {what} from {character}.",
        )
        link_together(giving, taking)


def _pass_money(giving: Change, taking: Change, amount: int) -> str:
    move_purse(giving, -amount)
    move_purse(taking, amount)
    return f"¥{amount}"


def _pass_item(giving: Change, taking: Change, key: str, pieces: int) -> str:
    possession = possession_of(giving.character, key)
    if possession.broken:
        raise RuleError(f"{possession} is broken.")
    remove_pieces(giving, possession, pieces)
    add_item(taking, possession.item, pieces, wear=not taking.character.fighting)
    return times(possession, pieces)


def call_for_check(character: Character, author: Author, subject: str, against: int) -> None:
    with awarding(character, author, "call") as change:
        change.update(character, called=Call(_subject_for(character, subject), against))
        change.summary = f"The referee called for a check of {subject}."


def withdraw_call(character: Character, author: Author) -> None:
    with awarding(character, author, "call") as change:
        call = character.called
        if call is None or call.result:
            raise RuleError(f"No check is waiting for {character}.")
        change.update(character, called=None)
        change.summary = f"The referee withdrew the call for a check of {call.subject}."


def check_in_secret(
    campaign: Campaign, author: Author, characters: Iterable[Character], subject: str, against: int
) -> None:
    """It costs no Strength or Psi, which would give it away."""
    campaign.require_referee(author.user)
    results = []
    for character in characters:
        sheet, rolled = build_sheet(character), _subject_for(character, subject)
        if isinstance(sheet, HeroSheet):
            score = Score.labelled(subject)
            check = checks.roll_under(sheet.tested_against(score), author.dice, character.name)
        else:
            check = checks.roll_over(
                subjects_of(sheet)[rolled], against, author.dice, character.name
            )
        results.append(f"{character} {check.roll.total} against {check.against}, a {check.verdict}")
    campaign.secrets.create(
        text=f"{subject}: {'; '.join(results)}.", rolls=tuple(author.dice.rolls)
    )


def roll_in_secret(campaign: Campaign, author: Author, code: DieCode, reason: str) -> None:
    campaign.require_referee(author.user)
    roll = author.dice.roll(code, str(code))
    campaign.secrets.create(text=f"{reason or 'Rolled'} {code}: {roll.total}.", rolls=(roll,))


def keep_note(campaign: Campaign, author: Author, text: str) -> None:
    campaign.require_referee(author.user)
    campaign.secrets.create(text=text)


def remove_secret(campaign: Campaign, author: Author, pk: int) -> None:
    """Only hides it, so that it can be brought back."""
    campaign.require_referee(author.user)
    campaign.secrets.filter(pk=pk).update(removed=True)


def restore_secret(campaign: Campaign, author: Author, pk: int) -> None:
    campaign.require_referee(author.user)
    removed_secrets(campaign).filter(pk=pk).update(removed=False)


def removed_secrets(campaign: Campaign) -> QuerySet[Secret]:
    return Secret.with_removed.filter(campaign=campaign, removed=True)


def edit_note(campaign: Campaign, author: Author, pk: int, text: str, seen: str) -> None:
    """`seen` is the fingerprint of the text that was edited. A removed note comes back."""
    campaign.require_referee(author.user)
    note = private_note(campaign, pk)
    if note is None:
        raise RuleError("There is no such note.")
    if text != note.text and fingerprint(note.text) != seen:
        raise ConflictError(["note"])
    note.text, note.removed = text, False
    note.save(update_fields=["text", "removed"])


def private_note(campaign: Campaign, pk: int) -> Secret | None:
    """A secret that is no roll, for a roll cannot be rewritten."""
    note = Secret.with_removed.filter(campaign=campaign, pk=pk).first()
    return note if note and not note.rolls else None


def _subject_for(character: Character, subject: str) -> str:
    """One who lacks a skill rolls its attribute (C18)."""
    if character.is_hero or subject in subjects_of(CrusaderSheet(character)):
        return subject
    attribute = tables.skills_named(character.campaign, [subject])[0].attribute
    if attribute is None:
        raise RuleError(f"{subject} is not an attribute, nor a skill that rolls one.")
    return attribute.label
