"""Skills and spiritual gifts."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.engine import creation, skills
from rules.engine.codes import PERCENT, parse_code
from rules.engine.gifts import GiftEffect
from rules.engine.skills import SkillKind
from rules.engine.terms import Attribute
from rules.models.backgrounds import Profession
from rules.models.fields import check_range, code_field
from rules.models.rulebook import EraRow, NamedRow

ON_PERCENTILE_DICE = [MinValueValidator(1), MaxValueValidator(PERCENT)]


class Skill(EraRow):
    kind = models.CharField(max_length=20, choices=SkillKind.choices())
    attribute = models.CharField(
        max_length=20, choices=Attribute.choices(), blank=True, help_text="None for a combat skill."
    )
    unarmed = models.BooleanField(default=False, help_text="A style of fighting bare-handed.")
    professions = models.ManyToManyField(
        Profession, blank=True, help_text="Who may pick it, if it is a profession skill."
    )

    def clean(self) -> None:
        self.forbid_renaming()
        if self.kind != SkillKind.COMBAT and not self.attribute:
            raise ValidationError({"attribute": "Name the attribute that this skill rolls."})

    def spec(self) -> skills.Skill:
        return skills.Skill(
            name=self.name,
            kind=SkillKind(self.kind),
            attribute=Attribute(self.attribute) if self.attribute else None,
            unarmed=self.unarmed,
        )


class Gift(NamedRow):
    low = models.PositiveSmallIntegerField("from", validators=ON_PERCENTILE_DICE)
    high = models.PositiveSmallIntegerField("to", validators=ON_PERCENTILE_DICE)
    attribute = models.CharField(max_length=20, choices=Attribute.choices(), blank=True)
    use = models.CharField(max_length=300, blank=True)
    heals = code_field(blank=True, help_text="For each level of the character.")
    in_fight = models.CharField(
        "in a fight",
        max_length=20,
        choices=GiftEffect.choices(),
        blank=True,
        help_text="If blank, that goes by its name.",
    )
    more_rolls = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(10)],
        help_text="Above 0, this row is no gift but a call for that many further rolls.",
    )

    class Meta(NamedRow.Meta):
        ordering = ["low"]
        verbose_name = "spiritual gift"

    def clean(self) -> None:
        check_range(self.low, self.high)
        if not (self.attribute or self.more_rolls):
            raise ValidationError({"attribute": "Name the attribute that this gift rolls."})
        if self.in_fight == GiftEffect.HEALS and not self.heals:
            raise ValidationError({"heals": "Give the dice that it heals."})

    def overlapping(self) -> "Gift | None":
        others = Gift.objects.filter(rulebook=self.rulebook_id, retired=False).exclude(pk=self.pk)
        return (
            None if self.retired else others.filter(low__lte=self.high, high__gte=self.low).first()
        )

    def spec(self) -> creation.Gift:
        return creation.Gift(
            name=self.name,
            low=self.low,
            high=self.high,
            attribute=Attribute(self.attribute) if self.attribute else None,
            use=self.use,
            heals=parse_code(self.heals) if self.heals else None,
            more_rolls=self.more_rolls,
            in_fight=self.in_fight,
        )
