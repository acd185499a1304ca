"""Real dice, which the player throws and types in.

A rule that needs a throw which the player has not yet made stops with `DiceNeededError`. Once they
have answered, the rule is run again from the start with all of their answers.
"""

from collections.abc import Sequence
from random import Random

from rules.engine.codes import SIX, DieCode
from rules.engine.dice import GivenDice, RandomDice, Roll, parse_faces
from rules.engine.errors import DiceError, RuleError
from rules.engine.words import counted


class DiceNeededError(RuleError):
    def __init__(self, count: int, sides: int, purpose: str, dice: "RealDice", fault: str) -> None:
        self.wanted = counted(count, "die", "dice") if sides == SIX else "percentile dice"
        self.example = f"like {'352461'[:count]}" if sides == SIX else "1 to 100"
        self.purpose = purpose
        self.accepted = dice.answers[: dice.used]
        self.refused = dice.answers[dice.used] if fault else ""
        self.fault = fault
        self.so_far = [roll for roll in dice.rolls if roll.typed]
        super().__init__(f"Roll {self.wanted} for {purpose}.")


class RealDice(RandomDice):
    """Dice that take their faces from the player's typed answers.

    With `only`, the player throws for that one fighter, and `random` for the rest. `random` must
    then have the same seed on each run, or the answers would be applied to different rolls.
    """

    player_throws = True
    """Whether the present roll is the player's to throw."""

    def __init__(
        self,
        answers: Sequence[str],
        *,
        then_random: bool = False,
        only: str = "",
        random: Random | None = None,
    ) -> None:
        super().__init__(random)
        self.answers, self.then_random, self.used = list(answers), then_random, 0
        self.only = only

    def roll(self, code: DieCode, purpose: str = "", by: str = "") -> Roll:
        self.player_throws = self.only in ("", by)
        return super().roll(code, purpose, by)

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        self.typed = self.player_throws and self.used < len(self.answers)
        if not self.typed:
            if self.then_random or not self.player_throws:
                return super().throw(count, sides, purpose)
            raise DiceNeededError(count, sides, purpose, self, "")
        try:
            faces = _checked(self.answers[self.used], count, sides)
        except DiceError as error:
            raise DiceNeededError(count, sides, purpose, self, str(error)) from error
        self.used += 1
        return faces


def _checked(answer: str, count: int, sides: int) -> list[int]:
    """Read a typed answer as exactly `count` faces.

    Six-sided faces need no spaces between them, because a phone's number pad has no space.
    """
    if sides == SIX:
        answer = " ".join(answer)
    elif answer.strip() == "00":
        answer = str(sides)
    given = GivenDice(parse_faces(answer.replace(".", " ")))
    faces = given.throw(count, sides, "")
    given.require_all_used()
    return faces
