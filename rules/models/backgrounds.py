"""Table I and what goes with it: races and their traits, professions and ages."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models

from rules.engine import background as engine
from rules.engine.background import RESISTED, Span, TraitEffect, TraitKind, forbid_demonic
from rules.engine.codes import parse_pips
from rules.engine.items import Make
from rules.engine.skills import SkillKind
from rules.engine.terms import Attribute, Era, Source, Statistic
from rules.engine.words import NAME_LENGTH, listed
from rules.models.fields import as_validation, forbid_separator, pips_field
from rules.models.rulebook import EraRow, NamedRow, Sourced


class TableOneRow(NamedRow):
    strength = pips_field()
    dexterity = pips_field()
    constitution = pips_field()
    intelligence = pips_field()
    perception = pips_field()
    charisma = pips_field()
    hit_points = models.SmallIntegerField("Hit Points", default=0)

    class Meta(NamedRow.Meta):
        abstract = True

    @property
    def pips(self) -> dict[Attribute, int]:
        return {attribute: parse_pips(getattr(self, attribute)) for attribute in Attribute}


def pips_for_dice(text: str) -> str:
    """An error if a race's attribute is a bare number, which would mean pips; otherwise blank."""
    number = text.strip().removeprefix("+")
    if not (number.isdecimal() and int(number)):
        return ""
    return f"Attributes are dice: write {number}D. By itself, {number} would count pips."


class Language(EraRow):
    pass


class Race(EraRow, TableOneRow):
    lifespan = models.PositiveSmallIntegerField(help_text="In years.")
    height_min = models.PositiveIntegerField("least height", help_text="In inches.")
    height_max = models.PositiveIntegerField("greatest height", null=True, blank=True)
    weight_min = models.PositiveIntegerField("least weight", help_text="In pounds.")
    weight_max = models.PositiveIntegerField("greatest weight", null=True, blank=True)
    language = models.ForeignKey(Language, models.RESTRICT, null=True, blank=True)
    extra_skills = models.PositiveSmallIntegerField(default=0, help_text="Picks of any kind.")

    traits_read: list["Trait"] | None = None
    """Its traits, if they were read along with other races'."""

    def clean(self) -> None:
        for size in ("height", "weight"):
            least, greatest = getattr(self, f"{size}_min"), getattr(self, f"{size}_max")
            if None not in (least, greatest) and greatest < least:
                raise ValidationError({f"{size}_max": f"This is below the least {size}."})

    @property
    def trait_rows(self) -> list["Trait"]:
        return list(self.traits.all()) if self.traits_read is None else self.traits_read

    def spec(self) -> engine.Race:
        return engine.Race(
            name=self.name,
            eras=tuple(map(Era, self.eras)),
            attributes=self.pips,
            hit_points=self.hit_points,
            lifespan=self.lifespan,
            height=Span(self.height_min, self.height_max),
            weight=Span(self.weight_min, self.weight_max),
            language=self.language.name if self.language else "",
            extra_skills=self.extra_skills,
            traits=tuple(trait.spec() for trait in self.trait_rows),
        )


class Trait(Sourced):
    race = models.ForeignKey(Race, models.CASCADE, related_name="traits")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=20, choices=TraitKind.choices())
    source = models.CharField(max_length=20, choices=Source.choices(), blank=True)
    effect = models.CharField(max_length=20, choices=TraitEffect.choices(), blank=True)
    amount = pips_field()
    per_level = models.BooleanField(default=False)
    applies_to = models.CharField(
        max_length=200,
        blank=True,
        help_text="Separated by “;”: a skill's name, a statistic (aim), a make (elven), "
        "what is resisted (illusion, charm, mind, magic) or what hurts (iron).",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        as_validation(lambda: forbid_demonic(self.name, self.source))
        known = {
            TraitEffect.STATISTIC.value: tuple(Statistic),
            TraitEffect.ATTACK_WITH_MAKE.value: tuple(Make),
            TraitEffect.RESISTANCE.value: RESISTED,
            TraitEffect.EXTRA_DAMAGE.value: ("iron",),
        }.get(self.effect)
        if known and not (self.subjects and set(self.subjects) <= set(known)):
            raise ValidationError({"applies_to": f"This effect applies to {listed(known, 'or')}."})
        if self.effect == TraitEffect.SKILL and not self.subjects:
            raise ValidationError({"applies_to": "Name the skill that it gives."})
        if self.effect == TraitEffect.EXTRA_DAMAGE and self.amount.strip().startswith(("-", "−")):
            raise ValidationError({"amount": "Extra damage cannot be below zero."})

    @property
    def subjects(self) -> tuple[str, ...]:
        text = self.applies_to if self.effect == TraitEffect.SKILL else self.applies_to.lower()
        return tuple(filter(None, (" ".join(each.split()) for each in text.split(";"))))

    def spec(self) -> engine.Trait:
        return engine.Trait(
            name=self.name,
            kind=TraitKind(self.kind),
            source=Source(self.source) if self.source else None,
            effect=TraitEffect(self.effect) if self.effect else None,
            amount=self.amount,
            per_level=self.per_level,
            applies_to=self.subjects,
        )


class Profession(EraRow, TableOneRow):
    aim = pips_field()
    melee = pips_field()
    hand_to_hand = pips_field("Hand-to-Hand")
    dodge = pips_field()
    parry = pips_field()
    run = pips_field("Run/Flee")
    combat_skills = models.PositiveSmallIntegerField(default=0)
    profession_skills = models.PositiveSmallIntegerField(default=0)
    other_skills = models.PositiveSmallIntegerField(default=0)

    def clean(self) -> None:
        self.forbid_renaming()
        forbid_separator(self.name)

    def spec(self) -> engine.Profession:
        return engine.Profession(
            name=self.name,
            eras=tuple(map(Era, self.eras)),
            attributes=self.pips,
            hit_points=self.hit_points,
            statistics={statistic: parse_pips(getattr(self, statistic)) for statistic in Statistic},
            picks={kind: getattr(self, f"{kind}_skills") for kind in SkillKind},
        )


class Age(TableOneRow):
    from_percent_of_lifespan = models.PositiveSmallIntegerField(validators=[MaxValueValidator(100)])
    extra_skills = models.PositiveSmallIntegerField(default=0, help_text="Picks of any kind.")

    class Meta(NamedRow.Meta):
        ordering = ["from_percent_of_lifespan"]

    def spec(self) -> engine.Age:
        return engine.Age(
            name=self.name,
            attributes=self.pips,
            hit_points=self.hit_points,
            from_percent_of_lifespan=self.from_percent_of_lifespan,
            extra_skills=self.extra_skills,
        )
