"""What every stored picture has. Pictures are in the database, so that a backup is whole."""

from django.db import models

from rules.engine.words import PICTURE_KEY_LENGTH


def picture_key_field() -> "models.CharField[str, str]":
    """A field that names one of the owner's pictures, or is blank."""
    return models.CharField(max_length=PICTURE_KEY_LENGTH, blank=True, editable=False)


class Picture(models.Model):
    """A JPEG that never changes. A replaced one is kept, for undo and for fights under way."""

    key = models.CharField(max_length=PICTURE_KEY_LENGTH)
    data = models.BinaryField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key
