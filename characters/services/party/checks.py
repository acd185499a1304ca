"""The checks that a referee calls for, or rolls in secret."""

from collections.abc import Iterable

from characters.models import Character
from characters.models.character import Call
from characters.services.crusaders.checks import check_ratings
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.gamebook.sheet import HeroSheet
from characters.services.journal import Author, referee_change
from characters.services.sheets import build_sheet
from rules.engine import checks
from rules.engine.errors import RuleError
from rules.engine.terms import Score
from rules.models import Campaign
from rules.services import tables


def call_for_check(character: Character, author: Author, subject: str, against: int) -> None:
    with referee_change(character, author, "call") as change:
        change.update(character, called=Call(_subject_for(character, subject), against))
        change.summary = f"The referee called for a check of {subject}."


def withdraw_call(character: Character, author: Author) -> None:
    with referee_change(character, author, "call") as change:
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
                check_ratings(sheet)[rolled], against, author.dice, character.name
            )
        results.append(f"{character} {check.roll.total} against {check.against}, a {check.verdict}")
    campaign.secrets.create(
        text=f"{subject}: {'; '.join(results)}.", rolls=tuple(author.dice.rolls)
    )


def _subject_for(character: Character, subject: str) -> str:
    """One who lacks a skill rolls its attribute (C18)."""
    if character.is_hero or subject in check_ratings(CrusaderSheet(character)):
        return subject
    attribute = tables.skills_named(character.campaign, [subject])[0].attribute
    if attribute is None:
        raise RuleError(f"{subject} is not an attribute, nor a skill that rolls one.")
    return attribute.label
