"""A Gamebook hero's checks (G9-G11)."""

from characters.models import Character
from characters.services.calls import answer_call, called_modifier
from characters.services.gamebook.sheet import HeroSheet
from characters.services.gamebook.stats import set_gauge, settle_tie
from characters.services.guards import require_alive
from characters.services.journal import Author, Change, character_change
from rules.engine.checks import Check, Verdict, cost_of, roll_under
from rules.engine.derived import Part, number
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.terms import Score

TESTED = (Score.SKILL, Score.STRENGTH, Score.PSI)


def check_score(character: Character, author: Author, score: Score) -> Check:
    """Roll a check and pay its cost (G9, G10). A retry after a tie is just another check."""
    with character_change(character, author, "check") as change:
        require_alive(character)
        if character.hero.tie == score:
            change.update(character.hero, tie="")
        modifier = called_modifier(character, score.label)
        check, change.summary = roll_score(change, author.dice, score, modifier)
        change.update(character.hero, tie=score.value if check.verdict == Verdict.TIE else "")
        answer_call(change, score.label, check.verdict)
    return check


def roll_score(change: Change, dice: Dice, score: Score, modifier: int = 0) -> tuple[Check, str]:
    """Roll a check as part of a change, pay its cost, and say how it went."""
    character = change.character
    settle_tie(change)
    against = number(score.label, HeroSheet(character).tested_against(score))
    against = against.plus(Part("The story", modifier))
    check = roll_under(against.value, dice, f"{score.label} check")
    set_gauge(change, score, character.hero.gauge(score).moved(-cost_of(score)))
    said = f"{score.label} check: {check.roll.total} against {against.worked}, a {check.verdict}."
    return check, said


def accept_failure(character: Character, author: Author) -> None:
    with character_change(character, author, "check") as change:
        if not character.hero.tie:
            raise RuleError("No check is tied.")
        subject = Score(character.hero.tie).label
        change.summary = f"{subject} check: accepted the tie as a failure."
        answer_call(change, subject, Verdict.FAILURE)
        change.update(character.hero, tie="")
