"""Tables that are read with a number."""

from django.core.validators import RegexValidator
from django.db import models

from rules.engine.encounters import Column
from rules.engine.terms import Game
from rules.models.rulebook import Row

KILL = "K"
validate_loss = RegexValidator(
    rf"\A({KILL}|[0-9]{{1,3}})\Z", "Write a whole number, or K for a kill."
)


class CombatResult(Row):
    """One column of Hybrid combat's table (G24)."""

    GAME = Game.GAMEBOOK

    result = models.SmallIntegerField()
    hero_loses = models.CharField(max_length=3, validators=[validate_loss])
    foe_loses = models.CharField(max_length=3, validators=[validate_loss])

    class Meta:
        ordering = ["result"]
        constraints = [
            models.UniqueConstraint(
                fields=["rulebook", "result"],
                name="one_column_a_result",
                violation_error_message="The table already has a column for that result.",
            )
        ]

    def __str__(self) -> str:
        return f"Result {self.result}"

    def spec(self) -> Column:
        hero, foe = (
            None if loss == KILL else int(loss) for loss in (self.hero_loses, self.foe_loses)
        )
        return Column(self.result, hero, foe)
