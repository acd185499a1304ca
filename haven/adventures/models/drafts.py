"""An adventure as it is being written: its text, earlier versions, pictures and co-authors."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Character
from haven.adventures.models.library import Adventure
from rules.models.fields import StructField
from rules.models.pictures import Picture


class Draft(models.Model):
    """It is made when an author first opens the editor. Readers see only editions."""

    adventure = models.OneToOneField(Adventure, models.CASCADE, primary_key=True)
    title = models.TextField()
    text = models.TextField()
    changed_at = models.DateTimeField(default=timezone.now)
    changed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    saves = StructField[tuple[str, ...]](
        tuple[str, ...], default=tuple, help_text="Hashes of the latest, to catch one sent again."
    )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adventures:edit", args=[self.pk])


class Version(models.Model):
    """A draft's whole text at an earlier time."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="versions")
    text = models.TextField()
    size = models.PositiveIntegerField()
    remark = models.TextField(blank=True, help_text="Why it was kept. Blank for a routine one.")
    written_at = models.DateTimeField()
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.remark or "As it was"


class DraftPicture(Picture):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="pictures")
    path = models.TextField(help_text="As the text names it.")
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()


class Coauthor(models.Model):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="coauthors")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["adventure", "user"], name="coauthor_once")]

    def __str__(self) -> str:
        return str(self.user)


class Trial(models.Model):
    """A character who was made to play a draft from one section, and goes at the next trial."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    draft = models.ForeignKey(Draft, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.character)
