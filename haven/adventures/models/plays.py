"""A character's play of an adventure, and what their reader has found in all plays."""

from django.conf import settings
from django.db import models

from characters.models import Character
from characters.models.character import KeyedRow
from haven.adventures.models.library import EDITION_KEY_LENGTH, Edition
from rules.engine.adventures.progress import Ending, Memory, Page
from rules.engine.words import NAME_LENGTH
from rules.models.fields import StructField


class Play(KeyedRow):
    """A character's latest adventure. It is part of the sheet, so undo and bookmarks cover it.

    The bookmark of its start has the same key.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="plays")
    edition = models.CharField(
        max_length=EDITION_KEY_LENGTH,
        help_text="Its key, and no reference, since an exported character goes to other sites.",
    )
    title = models.TextField()
    page = StructField[Page | None](Page, null=True, help_text="None until the reader begins.")
    memory = StructField[Memory](Memory)
    heading = models.TextField(blank=True, help_text="Of the page's section.")
    turns = models.PositiveIntegerField(default=0, help_text="How many sections were entered.")
    is_return = models.BooleanField(default=False, help_text="Whether this one was before.")
    fight = models.PositiveBigIntegerField(null=True, help_text="The one that the page waits for.")

    def __str__(self) -> str:
        return self.title


class Visit(KeyedRow):
    """One section on a play's route."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="visits")
    section = models.CharField(max_length=NAME_LENGTH)
    heading = models.TextField()
    fights = StructField[tuple[str, ...]](
        tuple[str, ...], default=tuple, help_text="A sentence on each."
    )

    def __str__(self) -> str:
        return self.heading


class Found(models.Model):
    """A section that a reader has reached in any play. No undo takes that back."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="found")
    section = models.CharField(max_length=NAME_LENGTH)
    ending = models.CharField(max_length=10, choices=Ending.choices(), blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "edition", "section"], name="found_once")
        ]

    def __str__(self) -> str:
        return self.section
