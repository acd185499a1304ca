"""What is written down in play: notes, the trail, bookmarks and changes of Faith."""

from django.db import models
from django.utils.timezone import localdate

from characters.models.character import Character, KeyedRow
from rules.engine.words import NAME_LENGTH

NOTE_LENGTH = 20_000
REASON_LENGTH = 200


class Note(KeyedRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="notes")
    date = models.DateField(default=localdate)
    clock = models.PositiveIntegerField()
    text = models.TextField(max_length=NOTE_LENGTH)

    def __str__(self) -> str:
        return self.text


class Section(KeyedRow):
    """One step of a reader's trail through their book."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="trail")
    number = models.CharField(max_length=12)

    def __str__(self) -> str:
        return self.number


class Bookmark(KeyedRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="bookmarks")
    name = models.CharField(max_length=NAME_LENGTH)
    saved = models.JSONField(help_text="The hero as they were, in the shape of an export.")

    def __str__(self) -> str:
        return self.name


class FaithMove(KeyedRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="faith_moves")
    change = models.SmallIntegerField()
    reason = models.CharField(max_length=REASON_LENGTH)

    def __str__(self) -> str:
        return self.reason
