"""The adventures of the library, and their editions."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine.adventures.book import Head, Problem, Section
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign
from rules.models.fields import StructField
from rules.models.pictures import Picture, picture_key_field

EDITION_KEY_LENGTH = 32


class Edition(models.Model):
    """One text of an adventure, as it was read. That never changes, so a play can rely on it."""

    key = models.CharField(
        primary_key=True, max_length=EDITION_KEY_LENGTH, help_text="A hash of all that it holds."
    )
    head = StructField[Head](Head)
    introduction = models.TextField(blank=True, help_text="Safe HTML.")
    cover = picture_key_field()
    source = models.TextField()
    problems = StructField[tuple[Problem, ...]](tuple[Problem, ...], default=tuple)
    notes = StructField[tuple[str, ...]](tuple[str, ...], default=tuple)
    is_refereed = models.BooleanField(default=False, help_text="As its head says.")
    is_rated = models.BooleanField(default=False, help_text="Whether its odds have been asked.")
    blind_win = models.FloatField(null=True, help_text="A middling hero's chance, if it has one.")

    def __str__(self) -> str:
        return self.head.title


class EditionSection(models.Model):
    """A section's steps, in a row of their own, so that a turn costs the same in any book."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="sections", db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    section = StructField[Section](Section)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="section_once")]

    def __str__(self) -> str:
        return self.name


class EditionPicture(Picture):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="pictures")
    path = models.TextField(help_text="As the text names it.")


class Sharing(models.TextChoices):
    PRIVATE = "private", "Private"
    LINK = "link", "Open by link"
    LISTED = "listed", "In the site's library"


class Adventure(models.Model):
    """An entry in the library: a user's own, or one of the starters that Haven comes with."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="adventures"
    )
    edition = models.ForeignKey(
        Edition, models.PROTECT, null=True, related_name="adventures", help_text="Once published."
    )
    campaign = models.ForeignKey(
        Campaign,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The one that it is written for, whose foes and things it can name.",
    )
    sharing = models.CharField(max_length=10, choices=Sharing, default=Sharing.PRIVATE)
    is_agreed = models.BooleanField("List it", default=False, help_text="The site's owner says.")
    readers_link = models.CharField(max_length=32, blank=True, db_index=True)
    coauthors_link = models.CharField(max_length=32, blank=True, db_index=True)
    starter = models.SlugField(null=True, unique=True, help_text="A starter's folder.")  # noqa: DJ001  (NULLs do not clash)
    files_hash = models.CharField(
        max_length=EDITION_KEY_LENGTH, blank=True, help_text="Of a starter's files."
    )
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.edition) if self.edition_id else self.draft.title

    def get_absolute_url(self) -> str:
        return reverse(
            "adventures:adventure" if self.edition_id else "adventures:edit", kwargs={"pk": self.pk}
        )

    @property
    def table(self) -> Campaign | None:
        """The campaign that it is written for, as long as its owner is a referee there."""
        campaign = self.campaign
        return campaign if campaign and self.owner and campaign.is_refereed_by(self.owner) else None

    @property
    def readers_url(self) -> str:
        return reverse("adventures:adventure", kwargs={"link": self.readers_link})

    @property
    def published(self) -> Edition:
        assert self.edition, "Only a published adventure is shown to readers."
        return self.edition
