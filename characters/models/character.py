"""A character, and the statistics of each game."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.background import Age, Profession, Race
from rules.engine.creation import GiftRoll
from rules.engine.dice import Roll
from rules.engine.terms import Game
from rules.models import Campaign
from rules.models.fields import StructField
from rules.models.rulebook import NAME_LENGTH

HISTORY_LENGTH = 50_000


class Character(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    gender = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    history = models.TextField(max_length=HISTORY_LENGTH, blank=True)
    money = models.PositiveIntegerField()
    conditions = StructField[tuple[str, ...]](tuple[str, ...], default=tuple)

    finished = models.BooleanField(default=False)
    fighting = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    token = models.UUIDField(
        null=True, help_text="Of the form that made it, to catch a double tap."
    )
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "token"], name="one_for_each_tap")]

    def __str__(self) -> str:
        return self.name or ("Unnamed hero" if self.is_hero else "Unnamed character")

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def is_hero(self) -> bool:
        return self.campaign.game == Game.GAMEBOOK


class SheetRow(models.Model):
    """A row that is part of one character's sheet."""

    KEY: ClassVar[str] = ""
    """The field that tells it from the character's other rows, here and in any copy of him."""

    class Meta:
        abstract = True


class HeroStats(SheetRow):
    """Each score has an initial and a current value (G2). All are 0 until rolled or typed in."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="hero")
    life = models.PositiveSmallIntegerField(default=0)
    life_initial = models.PositiveSmallIntegerField(default=0)
    psi = models.PositiveSmallIntegerField(default=0)
    psi_initial = models.PositiveSmallIntegerField(default=0)
    strength = models.PositiveSmallIntegerField(default=0)
    strength_initial = models.PositiveSmallIntegerField(default=0)
    skill = models.PositiveSmallIntegerField(default=0)
    skill_initial = models.PositiveSmallIntegerField(default=0)
    unarmed_damage = models.PositiveSmallIntegerField(default=1)
    rolls = StructField[tuple[Roll, ...]](tuple[Roll, ...], default=tuple)

    def __str__(self) -> str:
        return f"Scores of {self.character}"


class CrusaderStats(SheetRow):
    """His race, profession and age are copies, so that editing a table never changes him."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="crusader")
    profession = StructField[Profession | None](Profession, null=True)
    race = StructField[Race | None](Race, null=True)
    age = StructField[Age | None](Age, null=True)
    level = models.PositiveSmallIntegerField(default=1)
    wounds = models.PositiveIntegerField(default=0)
    dead = models.BooleanField(default=False)
    faith = models.SmallIntegerField(default=0)
    height = models.PositiveIntegerField(null=True, help_text="In inches.")
    weight = models.PositiveIntegerField(null=True, help_text="In pounds.")
    languages = StructField[tuple[str, ...]](
        tuple[str, ...], default=tuple, help_text="Beyond Common and his race's."
    )
    gift_rolls = StructField[tuple[GiftRoll, ...]](tuple[GiftRoll, ...], default=tuple)

    def __str__(self) -> str:
        return f"Statistics of {self.character}"

    @property
    def has_background(self) -> bool:
        return bool(self.profession and self.race and self.age)

    @property
    def description(self) -> str:
        return " ".join(row.name for row in (self.age, self.race, self.profession) if row)
