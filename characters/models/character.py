"""A character, and the statistics of each game."""

import secrets
from typing import ClassVar

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from msgspec import Struct

from rules.engine import validation
from rules.engine.background import Age, Profession, Race
from rules.engine.creation import GiftRoll
from rules.engine.dice import Roll
from rules.engine.limits import MAX_LEVEL, MAX_SCORE
from rules.engine.recovery import Curse, Gauge
from rules.engine.terms import Game, Score
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign
from rules.models.fields import StructField
from rules.models.pictures import Picture, picture_key_field

HISTORY_LENGTH = 50_000


class Call(Struct, frozen=True):
    """A check that the referee has asked for, and once it is rolled, how it went."""

    subject: str
    against: int = 0
    result: str = ""
    modifier: int = 0
    """What the story adds: points to a hero's score, or pips to a C&K roll."""
    resists: bool = False
    """Whether it is a counter-roll against the subject (C19)."""
    lacked: str = ""
    """The skill that was called for, if the character lacks it and so rolls its attribute."""

    def __str__(self) -> str:
        if self.lacked:
            return f"{self.subject} for {self.lacked}"
        return f"against {self.subject}" if self.resists else self.subject


class Character(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    gender = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    history = models.TextField(max_length=HISTORY_LENGTH, blank=True)
    portrait = picture_key_field()
    money = models.PositiveIntegerField()
    conditions = StructField[tuple[str, ...]](tuple[str, ...], default=tuple)
    clock = models.PositiveIntegerField(default=0, help_text="Hours of game time.")
    clock_lead = models.IntegerField(
        default=0, help_text="How far the clock was ahead of the party's date, on joining it."
    )
    rested = models.PositiveIntegerField(default=0, help_text="Unbroken hours of rest so far.")

    finished = models.BooleanField(default=False)
    fighting = models.BooleanField(default=False)
    approved = models.BooleanField(
        default=True, help_text="False while the character waits for the referee."
    )
    solo_campaign = models.ForeignKey(
        Campaign,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The one that the character left.",
    )
    rerolls_used = models.PositiveSmallIntegerField(default=0)
    called = StructField[Call | None](Call, null=True)
    deleted = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    token = models.UUIDField(
        null=True, help_text="Of the form that made it, to catch a double tap."
    )
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "token"], name="one_for_each_tap")]

    def __str__(self) -> str:
        return self.name or f"Unnamed {stats_model(self.campaign.game).NOUN}"

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def stats(self) -> "HeroStats | CrusaderStats":
        stats: HeroStats | CrusaderStats = getattr(self, stats_model(self.campaign.game).RELATION)
        return stats

    @property
    def hour(self) -> int:
        """How far the character has got by the party's date, in hours."""
        return max(0, self.clock - self.clock_lead)

    @property
    def rerolls_left(self) -> int:
        return max(0, self.campaign.rerolls - self.rerolls_used)

    @property
    def shops_free(self) -> bool:
        """Whether the shop is free, as it is while a character is being copied from paper."""
        return not self.finished and self.stats.from_paper


class Portrait(Picture):
    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="portrait_once")]


class SheetRow(models.Model):
    """A row that is part of one character's sheet."""

    KEY: ClassVar[str] = ""
    """The field that identifies the row among the character's rows, in any copy of them too."""

    class Meta:
        abstract = True


def new_key() -> str:
    return secrets.token_hex(6)


class KeyedRow(SheetRow):
    KEY = "key"

    key = models.SlugField(max_length=12, default=new_key, db_index=False)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="%(class)s_key")]


def score_field(default: int = 0) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(
        default=default, validators=[MaxValueValidator(MAX_SCORE)]
    )


class HeroStats(SheetRow):
    """A Gamebook hero's statistics.

    Each score has an initial and a current value (G2). All are 0 until rolled or typed in.
    """

    RELATION = "hero"
    NOUN = "hero"

    description = "Gamebook hero"
    profession_name = ""
    from_paper = False

    character = models.OneToOneField(Character, models.CASCADE, related_name=RELATION)
    life = score_field()
    life_initial = score_field()
    psi = score_field()
    psi_initial = score_field()
    strength = score_field()
    strength_initial = score_field()
    skill = score_field()
    skill_initial = score_field()
    unarmed_damage = score_field(default=1)
    rolls = StructField[tuple[Roll, ...]](tuple[Roll, ...], default=tuple)
    curses = StructField[tuple[Curse, ...]](tuple[Curse, ...], default=tuple)
    tie = models.CharField(
        max_length=20, choices=Score.choices(), blank=True, help_text="A check that is undecided."
    )
    last_meal = models.PositiveIntegerField(
        null=True, help_text="The hour at which one last healed."
    )
    book = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Scores of {self.character}"

    def require_playable(self) -> None:
        """Raise `RuleError` if values from outside, such as a file's, would break the sheet."""
        validation.check_hero(self.life_initial, self.curses)

    @property
    def dead(self) -> bool:
        """A hero at 0 Life Points is dead (G3)."""
        return not self.life

    def gauge(self, score: Score) -> Gauge:
        cursed = sum(curse.points for curse in self.curses if curse.score == score)
        return Gauge(getattr(self, score), getattr(self, f"{score}_initial"), cursed)


class CrusaderStats(SheetRow):
    """A C&K character's statistics.

    The race, profession and age are copies, so that editing a table never changes a character.
    """

    RELATION = "crusader"
    NOUN = "character"

    character = models.OneToOneField(Character, models.CASCADE, related_name=RELATION)
    profession = StructField[Profession | None](Profession, null=True)
    race = StructField[Race | None](Race, null=True)
    age = StructField[Age | None](Age, null=True)
    level = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_LEVEL)]
    )
    wounds = models.PositiveIntegerField(default=0)
    dead = models.BooleanField(default=False)
    faith = models.SmallIntegerField(
        default=0, validators=[MinValueValidator(-MAX_SCORE), MaxValueValidator(MAX_SCORE)]
    )
    height = models.PositiveIntegerField(null=True, help_text="In inches.")
    weight = models.PositiveIntegerField(null=True, help_text="In pounds.")
    languages = StructField[tuple[str, ...]](
        tuple[str, ...], default=tuple, help_text="Beyond Common and the race's own."
    )
    gift_rolls = StructField[tuple[GiftRoll, ...]](tuple[GiftRoll, ...], default=tuple)
    from_paper = models.BooleanField(default=False)
    adjustments = StructField[dict[str, int]](dict[str, int], default=dict)
    illusion_used = models.PositiveIntegerField(default=0, help_text="Square feet, on that day.")
    illusion_day = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Statistics of {self.character}"

    def require_playable(self) -> None:
        """Raise `RuleError` if values from outside, such as a file's, would break the sheet."""
        validation.check_background(self.profession, self.race, self.age)
        validation.check_ratings("An adjustment", self.adjustments)

    @property
    def has_background(self) -> bool:
        return bool(self.profession and self.race and self.age)

    @property
    def profession_name(self) -> str:
        return self.profession.name if self.profession else ""

    @property
    def description(self) -> str:
        return " ".join(row.name for row in (self.age, self.race, self.profession) if row)


def stats_model(game: str) -> type[HeroStats | CrusaderStats]:
    """The model that holds the statistics of a game's characters."""
    return HeroStats if game == Game.GAMEBOOK else CrusaderStats
