"""The rolls that make a character (G1, C9)."""

from collections.abc import Sequence

from msgspec import Struct

from rules.engine.codes import PERCENTILE, DieCode
from rules.engine.dice import Dice, Roll
from rules.engine.errors import RuleError
from rules.engine.terms import Attribute, Score

SCORE_CODES = {
    Score.LIFE: DieCode(2, 6),
    Score.PSI: DieCode(3),
    Score.STRENGTH: DieCode(3),
    Score.SKILL: DieCode(3),
}


def roll_scores(dice: Dice) -> dict[Score, Roll]:
    return {score: dice.roll(code, score.label) for score, code in SCORE_CODES.items()}


class Gift(Struct, frozen=True, kw_only=True):
    name: str
    low: int
    high: int
    attribute: Attribute | None = None
    use: str = ""
    heals: DieCode | None = None
    more_rolls: int = 0
    """If above zero, the row gives that many further rolls in place of a gift."""
    in_fight: str = ""
    """A `GiftEffect`, or blank."""


class GiftRoll(Struct, frozen=True):
    roll: Roll
    gift: Gift | None
    """None where the table has no row for the roll."""
    stands: bool
    """False if the result did not count and was rolled again."""


def roll_gifts(table: Sequence[Gift], dice: Dice) -> list[GiftRoll]:
    """Roll for spiritual gifts, and return every roll made (C9).

    A gift already held, or a second “more gifts” result, is rolled again.
    """
    gifts = {_row_for(table, total) for total in range(1, PERCENTILE.sides + 1)}
    unheld = {gift for gift in gifts if gift and not gift.more_rolls}
    if not unheld:
        raise RuleError("The table of spiritual gifts is empty. Ask the referee to fill it in.")
    rolls: list[GiftRoll] = []
    due, widened = 1, False
    while due and unheld:
        roll = dice.roll(PERCENTILE, "Spiritual gift")
        gift = _row_for(table, roll.total)
        stands = gift is not None and (not widened if gift.more_rolls else gift in unheld)
        if gift and stands:
            due += gift.more_rolls - 1
            widened = widened or gift.more_rolls > 0
            unheld.discard(gift)
        rolls.append(GiftRoll(roll, gift, stands))
    return rolls


def gifts_gained(rolls: Sequence[GiftRoll]) -> list[Gift]:
    return [roll.gift for roll in rolls if roll.gift and roll.stands and not roll.gift.more_rolls]


def _row_for(table: Sequence[Gift], total: int) -> Gift | None:
    return next((gift for gift in table if gift.low <= total <= gift.high), None)
