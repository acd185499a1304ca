"""Fights, in progress or over. A fight's state has its own copy of fighters, tables and options."""

from typing import Any

from django.db import models
from django.urls import reverse

from characters.models import Character
from rules.engine.fight.all_systems import AnyEvent, AnyFight
from rules.engine.fight.choices import Tactics
from rules.engine.fight.events import Event, Outcome
from rules.engine.fight.state import FightState
from rules.models import Campaign
from rules.models.fields import StructField


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    title = models.TextField()
    state = StructField[FightState[Any]](AnyFight)
    outcome = models.CharField(max_length=20, choices=Outcome.choices(), blank=True)
    version = models.PositiveIntegerField(default=0)
    asked = StructField[dict[str, int]](
        dict[str, int], default=dict, help_text="The version at which each open prompt was put."
    )
    sheets_seen = StructField[dict[str, int]](
        dict[str, int], default=dict, help_text="The version of each sheet that the state reflects."
    )
    paused = models.BooleanField(default=False)
    referee_plays_foes = models.BooleanField(default=False)
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("combat:fight", args=[self.pk])


class Participant(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="participants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    tactics = StructField[Tactics](Tactics)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "character"], name="fights_once")]

    def __str__(self) -> str:
        return f"{self.character} against {self.fight}"

    @property
    def fighter_id(self) -> str:
        return fighter_id(self.character_id)


def fighter_id(character_id: int) -> str:
    return f"character{character_id}"


def is_character(fighter_id: str) -> bool:
    """Whether the fighter was read from a sheet, which may have been deleted since."""
    return fighter_id.startswith("character")


class Step(models.Model):
    """One move of a fight: the events that followed from a choice, and the state before it."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps")
    events = StructField[tuple[Event, ...]](tuple[AnyEvent, ...])
    before = StructField[FightState[Any] | None](
        AnyFight, null=True, help_text="None at the start."
    )
    chance = models.FloatField(null=True, help_text="To win after it, once somebody has asked.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A step of {self.fight}"

    @property
    def is_start(self) -> bool:
        return not Step.objects.filter(fight=self.fight_id, pk__lt=self.pk).exists()


class UndoneStep(models.Model):
    """A move that was undone, with all that Redo needs. Its fight may have been deleted too."""

    id = models.PositiveBigIntegerField(primary_key=True, help_text="The step's own.")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    fight_number = models.PositiveBigIntegerField()
    follows = models.PositiveBigIntegerField(null=True, help_text="None for the fight's start.")
    title = models.TextField()
    started_at = models.DateTimeField()
    version = models.PositiveIntegerField(help_text="The fight's, when it was taken back.")
    events = StructField[tuple[Event, ...]](tuple[AnyEvent, ...])
    after = StructField[FightState[Any]](AnyFight)
    tactics = StructField[tuple[tuple[int, Tactics], ...]](
        tuple[tuple[int, Tactics], ...], help_text="Of each character who took part, by number."
    )

    def __str__(self) -> str:
        return f"An undone step of {self.title}"

    @property
    def is_start(self) -> bool:
        return self.follows is None
