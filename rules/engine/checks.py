"""Rolls against an attribute (G9-G11, C17-C19, C31)."""

from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct

from rules.engine.codes import PERCENTILE, PIPS_PER_DIE, DieCode, whole_dice
from rules.engine.derived import Derived
from rules.engine.dice import Dice, Roll
from rules.engine.terms import Score, Term

CHECK = DieCode(3)
DIFFICULTIES = {"Easy": 6, "Moderate": 10, "Hard": 14, "Heroic": 20}
SIGHT_PERCENT_PER_DIE = 10
_CHECK_TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=CHECK.dice)]


class Verdict(Term):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


class Check(Struct, frozen=True):
    roll: Roll
    against: int
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.SUCCESS


@lru_cache
def chance_below(score: int) -> Fraction:
    """The chance that a Gamebook check succeeds outright (G9)."""
    return Fraction(sum(total < score for total in _CHECK_TOTALS), len(_CHECK_TOTALS))


def cost_of(score: Score) -> int:
    """The points of a score that each roll against it costs, paid after comparing (G10)."""
    return 0 if score == Score.SKILL else 1


def roll_under(score: int, dice: Dice, purpose: str, by: str = "") -> Check:
    """Roll a Gamebook check, which succeeds below the score and ties on it (G9)."""
    roll = dice.roll(CHECK, purpose, by)
    if roll.total == score:
        return Check(roll, score, Verdict.TIE)
    return Check(roll, score, Verdict.SUCCESS if roll.total < score else Verdict.FAILURE)


def roll_over(rating: Derived, against: int | DieCode, dice: Dice, purpose: str) -> Check:
    """Roll a C&K check, which must exceed a difficulty or an opposing roll (C18)."""
    roll = dice.roll(rating.at_least(PIPS_PER_DIE).code, purpose)
    if isinstance(against, DieCode):
        against = dice.roll(against, "Opposing roll").total
    return Check(roll, against, Verdict.SUCCESS if roll.total > against else Verdict.FAILURE)


def see_through_illusion(perception: int, dice: Dice) -> Check:
    """Roll to see through an illusion: 10% for each die of Perception, given in pips (C31)."""
    chance = whole_dice(perception) * SIGHT_PERCENT_PER_DIE
    roll = dice.roll(PERCENTILE, "Seeing through an illusion")
    return Check(roll, chance, Verdict.SUCCESS if roll.total <= chance else Verdict.FAILURE)
