"""The checks that a referee calls for, or rolls in secret."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.models import Character
from characters.models.character import Call
from characters.services.games import game_of
from characters.services.journal import Author, character_change, referee_change
from rules.engine.errors import RuleError
from rules.engine.names import same_name
from rules.models import Campaign


def call_for_check(
    character: Character,
    author: Author,
    subject: str,
    against: int,
    *,
    modifier: int = 0,
    resists: bool = False,
) -> None:
    """With `resists`, it is a counter-roll against the subject."""
    with referee_change(character, author, "call") as change:
        game = game_of(character.campaign)
        rolled = subject if resists else game.subject_rolled(character, subject)
        lacked = "" if same_name(rolled, subject) else subject
        call = Call(rolled, against, modifier=modifier, resists=resists, lacked=lacked)
        change.update(character, called=call)
        what = f"counter-roll against {subject}" if resists else f"check of {subject}"
        change.summary = f"The referee called for a {what}."


def clear_calls(characters: QuerySet[Character], author: Author) -> None:
    """Forget each character's call, whether or not it was answered."""
    for character in characters.filter(called__isnull=False):
        with character_change(character, author, "call", undoable=False) as change:
            change.update(character, called=None)
            change.summary = "The referee's call is over."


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
    """Roll a check for each character. It costs no Strength or Psi, which would give it away."""
    campaign.require_referee(author.user)
    results = []
    for character in characters:
        check = game_of(campaign).roll_secret_check(character, author.dice, subject, against)
        results.append(f"{character} {check.roll.total} against {check.against}, a {check.verdict}")
    campaign.secrets.create(
        text=f"{subject}: {'; '.join(results)}.", rolls=tuple(author.dice.rolls)
    )
