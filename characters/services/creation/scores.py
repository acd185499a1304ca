"""Rolling or typing in a Gamebook hero's attributes (G1)."""

from collections.abc import Mapping

from characters.models import Character
from characters.services.creation.drafts import draft_change, use_reroll
from characters.services.journal import Author, Change
from rules.engine import creation
from rules.engine.errors import RuleError
from rules.engine.terms import Score


def roll_scores(character: Character, author: Author, name: str) -> None:
    with draft_change(character, author) as change:
        if character.hero.life_initial:
            use_reroll(change, "The attributes are already set, and are not rolled again.")
        rolls = creation.roll_scores(author.dice)
        change.summary = "Rolled the attributes."
        _set_scores(change, name, {score: roll.total for score, roll in rolls.items()})
        change.update(character.hero, rolls=tuple(rolls.values()))


def type_scores(
    character: Character, author: Author, name: str, scores: Mapping[Score, int]
) -> None:
    with draft_change(character, author) as change:
        if not character.campaign.is_refereed_by(author.user):
            raise RuleError("Roll them here, or make the hero on your own and bring them.")
        if character.hero.rolls:
            raise RuleError("The attributes have been rolled, and the dice stand.")
        change.summary = "Typed in the attributes from paper."
        _set_scores(change, name, scores)


def _set_scores(change: Change, name: str, scores: Mapping[Score, int]) -> None:
    values = {}
    for score, points in scores.items():
        values[score.value] = points
        values[f"{score}_initial"] = points
    change.update(change.character, name=name)
    change.update(change.character.hero, **values)
