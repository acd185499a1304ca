"""The items for sale: three tables for C&K, and one for the Gamebook."""

from abc import abstractmethod
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models

from rules.engine import items
from rules.engine.codes import parse_code
from rules.engine.items import Bane, Make, Need, Restores, Slot
from rules.engine.skills import SkillKind
from rules.engine.terms import ATTACK_STATISTICS, Game, Source, Statistic
from rules.engine.words import NAME_LENGTH
from rules.models.abilities import Skill
from rules.models.fields import code_field
from rules.models.rulebook import EraRow, NamedRow

ATTACK_CHOICES = [(statistic.value, statistic.label) for statistic in ATTACK_STATISTICS]


class Item(NamedRow):
    price = models.PositiveIntegerField(help_text="In ¥, for one pack.")
    description = models.CharField(
        max_length=items.DESCRIPTION_LENGTH, blank=True, help_text="Whoever has one can read it."
    )

    class Meta(NamedRow.Meta):
        abstract = True

    @property
    def code(self) -> str:
        """An id that is unique across all the item tables, such as `weapon-3`."""
        return f"{self._meta.model_name}-{self.pk}"

    @abstractmethod
    def spec(self) -> items.Item: ...


class CrusadersItem(Item, EraRow):
    weight = models.DecimalField(
        max_digits=8,
        decimal_places=2,
        default=0,
        validators=[MinValueValidator(0)],
        help_text="In pounds, for one piece.",
    )
    source = models.CharField(
        max_length=20,
        choices=Source.choices(),
        blank=True,
        help_text="For a special item. A demonic one can be carried, never used.",
    )

    class Meta(NamedRow.Meta):
        abstract = True

    def basics(self) -> dict[str, Any]:
        source = Source(self.source) if self.source else None
        words = {"name": self.name, "description": self.description}
        return words | {"weight": float(self.weight), "source": source}


class Supply(CrusadersItem):
    pack_of = models.PositiveSmallIntegerField(default=1, validators=[MinValueValidator(1)])
    need = models.CharField(max_length=20, choices=Need.choices(), blank=True)
    heals = code_field(blank=True)

    class Meta(CrusadersItem.Meta):
        verbose_name_plural = "supplies"

    def clean(self) -> None:
        if self.pk and self.weapon_set.exists():
            self.forbid_renaming()

    def spec(self) -> items.Supply:
        return items.Supply(
            **self.basics(),
            pack_of=self.pack_of,
            need=Need(self.need) if self.need else None,
            heals=parse_code(self.heals) if self.heals else None,
        )


class Weapon(CrusadersItem):
    attack = models.CharField(max_length=20, choices=ATTACK_CHOICES)
    skill = models.ForeignKey(
        Skill,
        models.RESTRICT,
        null=True,
        blank=True,
        limit_choices_to={"kind": SkillKind.COMBAT.value},
    )
    damage = code_field(help_text="Before any Dwarven bonus.")
    hands = models.PositiveSmallIntegerField(choices=[(1, "One"), (2, "Two")], default=1)
    iron = models.BooleanField("iron or steel", default=False)
    make = models.CharField(max_length=20, choices=Make.choices(), blank=True)
    ammunition = models.ForeignKey(Supply, models.RESTRICT, null=True, blank=True)

    def spec(self) -> items.Weapon:
        return items.Weapon(
            **self.basics(),
            attack=Statistic(self.attack),
            skill=self.skill.name if self.skill else "",
            damage=parse_code(self.damage),
            hands=self.hands,
            iron=self.iron,
            make=Make(self.make) if self.make else None,
            ammunition=self.ammunition.name if self.ammunition else "",
        )


class Armour(CrusadersItem):
    slot = models.CharField(
        max_length=20, choices=[choice for choice in Slot.choices() if choice[0] != Slot.WEAPON]
    )
    armour_class = models.PositiveSmallIntegerField(
        "Armour Class", help_text="Before any Dwarven bonus."
    )
    make = models.CharField(max_length=20, choices=Make.choices(), blank=True)

    class Meta(CrusadersItem.Meta):
        verbose_name_plural = "armour"

    def spec(self) -> items.Armour:
        return items.Armour(
            **self.basics(),
            slot=Slot(self.slot),
            armour_class=self.armour_class,
            make=Make(self.make) if self.make else None,
        )


class Gear(Item):
    GAME = Game.GAMEBOOK

    slot = models.CharField(max_length=20, choices=Slot.choices(), blank=True)
    damage = models.SmallIntegerField(default=0)
    standard_skill = models.SmallIntegerField("Skill in Standard", default=0)
    hybrid_skill = models.SmallIntegerField("Skill in Hybrid", default=0)
    reduction = models.SmallIntegerField("off each hit", default=0)
    alternative_reduction = models.SmallIntegerField("off each hit in Alternative", default=0)
    restores = models.CharField(max_length=20, choices=Restores.choices(), blank=True)
    amount = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How much it restores; blank for all."
    )
    bane = models.CharField(
        "special against",
        max_length=NAME_LENGTH,
        blank=True,
        help_text="A word in a foe's name, such as Troll.",
    )
    bane_skill = models.SmallIntegerField("Skill against them", default=0)
    bane_damage = models.SmallIntegerField("damage against them", default=0)

    class Meta(Item.Meta):
        verbose_name = verbose_name_plural = "Gamebook gear"

    def clean(self) -> None:
        bonuses = (self.damage, self.standard_skill, self.hybrid_skill, self.bane)
        if not self.slot and any((*bonuses, self.reduction, self.alternative_reduction)):
            raise ValidationError({"slot": "Its values count only while it is in use in a slot."})
        if (self.bane_skill or self.bane_damage) and not self.bane:
            raise ValidationError({"bane": "Name the foes that it is special against."})

    def spec(self) -> items.Gear:
        return items.Gear(
            name=self.name,
            description=self.description,
            slot=Slot(self.slot) if self.slot else None,
            damage=self.damage,
            standard_skill=self.standard_skill,
            hybrid_skill=self.hybrid_skill,
            reduction=self.reduction,
            alternative_reduction=self.alternative_reduction,
            restores=Restores(self.restores) if self.restores else None,
            amount=self.amount,
            bane=Bane(self.bane, self.bane_skill, self.bane_damage) if self.bane else None,
        )
