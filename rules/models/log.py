"""The table's log, and the evenings that it is divided into."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.engine.dice import Roll
from rules.models.campaign import Campaign, Member
from rules.models.fields import StructField
from rules.models.pictures import picture_key_field

RECAP_LENGTH = 10_000


class LogKind(models.TextChoices):
    SCENE = "scene"
    PASSAGE = "passage"
    PICTURE = "picture"
    HANDOUT = "handout"
    PERSON = "person"
    MESSAGE = "message"
    ROLL = "roll"
    FIGHT = "fight"
    TREASURE = "treasure"
    TRAVEL = "travel"
    ENDING = "ending"
    EVENT = "event"


STORY = (LogKind.PASSAGE, LogKind.PICTURE, LogKind.HANDOUT, LogKind.PERSON)
"""The kinds that a referee shows from a scene."""


class LogEntry(models.Model):
    """One thing that was said, shown or done at a group's table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    evening = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=LogKind)
    by = models.CharField(max_length=400, blank=True, help_text="Who spoke or rolled.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Of a message, which goes with their account.",
    )
    text = models.TextField()
    html = models.TextField(blank=True, help_text="Safe HTML, if the text has any emphasis.")
    picture = picture_key_field()
    rolls = StructField[tuple[Roll, ...]](tuple[Roll, ...], default=tuple)
    url = models.CharField(max_length=100, blank=True, help_text="A page of Haven's about it.")
    link = models.PositiveBigIntegerField(null=True, help_text="That of its journal entries.")
    is_private = models.BooleanField(default=False, help_text="For referees and its reader alone.")
    reader = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    words = models.TextField(help_text="The text as it is searched.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "log entries"
        indexes = [
            models.Index(fields=["campaign", "id"], name="log_in_order"),
            models.Index(
                fields=["link"], name="linked_log", condition=models.Q(link__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.by}: {self.text}" if self.by else self.text


class Evening(models.Model):
    """An evening that has ended. The one under way has the next number, and no row yet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evenings")
    number = models.PositiveIntegerField()
    ended_at = models.DateTimeField(default=timezone.now)
    recap = models.TextField(max_length=RECAP_LENGTH, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="evening_once")]

    def __str__(self) -> str:
        return f"Evening {self.number}"
