"""The bestiary. A fight takes copies, so wounding a foe never changes these rows."""

from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.engine import encounters
from rules.engine.abilities import Abilities
from rules.engine.codes import HALF_DIE, parse_code, parse_modifier
from rules.engine.errors import RuleError
from rules.engine.stat_blocks.abilities import MAX_LENGTH, read_abilities
from rules.engine.terms import Game, Source, Statistic
from rules.engine.words import NAME_LENGTH
from rules.models.fields import code_field, forbid_separator, validate_statistic
from rules.models.items import ATTACK_CHOICES
from rules.models.pictures import Picture, picture_key_field
from rules.models.rulebook import EraRow, NamedRow, Rulebook

MAX_NUMBER = 999
UP_TO_MAX = [MaxValueValidator(MAX_NUMBER)]
ALIVE = [MinValueValidator(1), *UP_TO_MAX]


class FoePortrait(Picture):
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="portraits")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rulebook", "key"], name="foe_portrait_once")
        ]


_read_abilities = lru_cache(maxsize=1024)(read_abilities)


def abilities_field() -> "models.CharField[str, str]":
    """A foe's abilities as a stat block has them, with `;` between the lines."""
    return models.CharField(max_length=MAX_LENGTH, blank=True)


class WithAbilities:
    GAME: Game
    abilities: Any

    @property
    def own_abilities(self) -> Abilities:
        return _read_abilities(self.abilities, self.GAME)

    def clean_abilities(self) -> None:
        """Rewrite the abilities in Haven's own spelling, or raise with what is wrong in them."""
        try:
            self.abilities = "; ".join(self.own_abilities.lines)
        except RuleError as error:
            raise ValidationError({"abilities": str(error)}) from error


class GamebookFoe(WithAbilities, NamedRow):
    GAME = Game.GAMEBOOK

    portrait = picture_key_field()
    skill = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=UP_TO_MAX,
        help_text="With its gear. Alternative needs none.",
    )
    life_points = models.PositiveSmallIntegerField("Life Points", validators=ALIVE)
    damage = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=UP_TO_MAX, help_text="Needed in Standard only."
    )
    reduction = models.PositiveSmallIntegerField(
        "armour", default=0, validators=UP_TO_MAX, help_text="Taken off each hit, in Standard only."
    )
    strength = models.PositiveSmallIntegerField(
        default=0,
        validators=UP_TO_MAX,
        help_text="Above 0, it makes a Strength check after each hit in Standard.",
    )
    abilities = abilities_field()

    class Meta(NamedRow.Meta):
        ordering = [models.F("skill").asc(nulls_last=True), "name"]  # type: ignore[list-item]
        verbose_name = "Gamebook foe"

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        super().save(*args, **kwargs)
        if not is_new:
            for member in self.gamebookmember_set.exclude(known_as=self.name):
                member.encounter.rename_in_bands()

    def clean(self) -> None:
        self.clean_abilities()
        if self.pk and self.gamebookmember_set.filter(name="", encounter__bands__isnull=False):
            forbid_separator(self.name)

    def spec(self, name: str = "") -> encounters.GamebookFoe:
        return encounters.GamebookFoe(
            name=name or self.name,
            skill=self.skill,
            life_points=self.life_points,
            damage=self.damage,
            reduction=self.reduction,
            strength=self.strength,
            portrait=self.portrait,
            abilities=self.own_abilities,
        )


def statistic_field(statistic: Statistic) -> "models.CharField[str, str]":
    return code_field(statistic.label, blank=True, validators=[validate_statistic])


class CrusadersFoe(WithAbilities, EraRow):
    portrait = picture_key_field()
    hit_points = models.PositiveSmallIntegerField("Hit Points", validators=ALIVE)
    armour_class = models.PositiveSmallIntegerField("Armour Class", default=0, validators=UP_TO_MAX)
    aim = statistic_field(Statistic.AIM)
    melee = statistic_field(Statistic.MELEE)
    hand_to_hand = statistic_field(Statistic.HAND_TO_HAND)
    dodge = statistic_field(Statistic.DODGE)
    parry = statistic_field(Statistic.PARRY)
    run = statistic_field(Statistic.RUN)
    perception = code_field(blank=True, validators=[validate_statistic])
    weapon = models.CharField(max_length=NAME_LENGTH, blank=True)
    attack = models.CharField(
        "attacks with", max_length=20, choices=ATTACK_CHOICES, default=Statistic.MELEE.value
    )
    damage = code_field(blank=True, help_text="A die code, such as 1D+2.")
    proficiency = models.PositiveSmallIntegerField(default=0, validators=UP_TO_MAX)
    iron = models.BooleanField("iron or steel weapon", default=False)
    natural = models.BooleanField(
        "natural weapon", default=False, help_text="A claw, a bite or a power: it cannot break."
    )
    power = models.CharField(max_length=200, blank=True, help_text="One that the referee plays.")
    source = models.CharField(max_length=20, choices=Source.choices(), blank=True)
    abilities = abilities_field()

    class Meta(NamedRow.Meta):
        ordering = ["hit_points", "name"]
        verbose_name = "C&K foe"

    def clean(self) -> None:
        self.clean_abilities()
        has_dice = self.attack not in list(Statistic) or getattr(self, self.attack)
        if not has_dice and (self.damage or not self.own_abilities.can_act):
            label = Statistic(self.attack).label
            raise ValidationError({self.attack: f"It attacks with {label}, so give its dice."})
        if has_dice and not self.damage:
            raise ValidationError({"damage": "Give the damage of its attack."})
        if self.power and not self.source:
            raise ValidationError({"source": "Every power names its source."})

    @property
    def attack_dice(self) -> str:
        dice = getattr(self, self.attack)
        return f"{Statistic(self.attack).label} {dice}" if dice else ""

    def spec(self, name: str = "") -> encounters.CrusaderFoe:
        given = {statistic: getattr(self, statistic) for statistic in Statistic}
        return encounters.CrusaderFoe(
            name=name or self.name,
            hit_points=self.hit_points,
            armour_class=self.armour_class,
            statistics={key: parse_modifier(text) for key, text in given.items() if text},
            weapon=self.weapon,
            attack=Statistic(self.attack),
            damage=parse_code(self.damage) if self.damage else HALF_DIE,
            proficiency=self.proficiency,
            iron=self.iron,
            natural=self.natural,
            power=f"{self.power} ({self.source})" if self.power else "",
            perception=parse_modifier(self.perception) if self.perception else None,
            portrait=self.portrait,
            abilities=self.own_abilities,
        )
