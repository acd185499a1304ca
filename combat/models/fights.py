"""Fights, in progress or over. A fight's state has its own copy of fighters, tables and options."""

from typing import Any

import msgspec
from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.urls import reverse
from msgspec import structs

from characters.models import Character
from rules.engine.differences import Edit, apply_edits, edits_between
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


def edits_back(after: FightState[Any], before: FightState[Any]) -> tuple[Edit, ...]:
    """What a step stores, to get from the state after it to the one before."""
    states = (_without_same_fighters(after, before), _without_same_fighters(before, after))
    return tuple(edits_between(*msgspec.to_builtins(states, str_keys=True)))


def _without_same_fighters(state: FightState[Any], other: FightState[Any]) -> FightState[Any]:
    """Blank the fighters who have not changed, since converting them is most of the work."""
    if len(state.fighters) != len(other.fighters):
        return state
    pairs = zip(state.fighters, other.fighters, strict=True)
    return structs.replace(state, fighters=tuple({} if own == its else own for own, its in pairs))


def _as_json(state: FightState[Any] | None) -> Any:
    return msgspec.json.decode(msgspec.json.encode(state))


class _StateBefore(DeferredAttribute):
    """Gives a step's stored state, or else works back to it from the fight's present one."""

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is None or instance.edits is None:
            return super().__get__(instance, cls)
        stored = Fight.objects.values_list("state", flat=True).get(pk=instance.fight_id)
        state = _as_json(stored)
        steps = Step.objects.filter(fight=instance.fight_id, pk__gte=instance.pk)
        for whole, edits in steps.reverse().values_list("before", "edits"):
            if edits is None:
                state = _as_json(whole)
            else:
                apply_edits(state, edits)
        return msgspec.convert(state, AnyFight, str_keys=True)

    def __set__(self, instance: Any, value: Any) -> None:
        vars(instance)["before"] = value


class _BeforeField(StructField[FightState[Any] | None]):
    descriptor_class = _StateBefore

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        return model_instance.before if model_instance.edits is None else None


class Step(models.Model):
    """One move of a fight: the events that followed from a choice, and the state before it.

    That state is stored as `edits`. Only the steps of release 1.0 hold it whole.
    """

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps")
    events = StructField[tuple[Event, ...]](tuple[AnyEvent, ...])
    before = _BeforeField(AnyFight, null=True, help_text="None at the start.")
    edits = StructField[tuple[Edit, ...] | None](
        tuple[Edit, ...], null=True, help_text="They turn the state after it into the one before."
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
