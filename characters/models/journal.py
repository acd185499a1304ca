"""The journal, which records every change to a character so that it can be undone."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from msgspec import Struct

from characters.models.character import Character
from rules.engine.dice import Roll
from rules.models.fields import StructField


class RowChange(Struct, frozen=True):
    """The fields of one row that changed. None stands for a row that was not there."""

    table: str
    key: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    name: str = ""
    """What a possession was called, since its key says nothing once it is gone."""


class JournalEntry(models.Model):
    """One change to a character: who made it, what it was, its dice, and before and after."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="journal")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    signed = models.CharField(
        max_length=150, blank=True, help_text="Its author, if it was imported."
    )
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20)
    summary = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    rolls = StructField[tuple[Roll, ...]](tuple[Roll, ...], default=tuple)
    changes = StructField[tuple[RowChange, ...]](tuple[RowChange, ...], default=tuple)
    undoable = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    link = models.PositiveBigIntegerField(
        null=True, help_text="Entries of one kind that share this are undone together."
    )
    reverses = models.PositiveBigIntegerField(
        null=True, help_text="For an undo, the number of the entry that it took back."
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "journal entries"
        indexes = [
            models.Index(
                fields=["link"], name="linked_entries", condition=models.Q(link__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.summary

    @property
    def by(self) -> str:
        return self.signed or str(self.author or "Someone")
