"""The Combat Results Table and the two Faith charts."""

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from rules.engine import faith
from rules.engine.codes import parse_pips
from rules.engine.encounters import Column
from rules.engine.terms import Game
from rules.models.fields import check_range, pips_field
from rules.models.rulebook import NamedRow, Row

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
        verbose_name = "combat result"
        verbose_name_plural = "Combat Results Table"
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


class FaithLevel(NamedRow):
    """A row of chart IX A (C16)."""

    low = models.SmallIntegerField("from", null=True, blank=True, help_text="Blank for no limit.")
    high = models.SmallIntegerField("to", null=True, blank=True, help_text="Blank for no limit.")
    gift_modifier = pips_field(blank=True, help_text="Blank forbids gifts.")
    gift_uses_per_day = models.PositiveSmallIntegerField(default=1)
    resistance_modifier = pips_field()

    class Meta(NamedRow.Meta):
        ordering = [models.F("low").asc(nulls_first=True)]  # type: ignore[list-item]
        verbose_name = "Faith level"

    def clean(self) -> None:
        check_range(self.low, self.high)

    def overlapping(self) -> "FaithLevel | None":
        others = FaithLevel.objects.filter(rulebook=self.rulebook_id, retired=False)
        if self.low is not None:
            others = others.exclude(high__lt=self.low)
        if self.high is not None:
            others = others.exclude(low__gt=self.high)
        return None if self.retired else others.exclude(pk=self.pk).first()

    def spec(self) -> faith.FaithLevel:
        return faith.FaithLevel(
            name=self.name,
            low=self.low,
            high=self.high,
            gift_modifier=parse_pips(self.gift_modifier) if self.gift_modifier else None,
            gift_uses=self.gift_uses_per_day,
            resistance_modifier=parse_pips(self.resistance_modifier),
        )


class FaithDeed(NamedRow):
    """A row of chart IX B (C16)."""

    change = models.SmallIntegerField(validators=[MinValueValidator(-999), MaxValueValidator(999)])

    class Meta(NamedRow.Meta):
        verbose_name = "Faith deed"
