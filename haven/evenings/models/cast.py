"""A campaign's people and handouts, their pictures, and what players note about them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from haven.evenings.models.scenes import CampaignAdventure
from rules.engine.adventures.parsing.scenes import MAX_TEXT
from rules.engine.fight.allies import Ally
from rules.engine.stat_blocks.writing import full_life
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign, Member
from rules.models.fields import StructField
from rules.models.pictures import Picture, picture_key_field

NOTE_LENGTH = 1000


class Role(models.TextChoices):
    FRIEND = "friend"
    FOE = "foe"
    ALLY = "ally"
    CAPTIVE = "captive"


class Prepared(models.Model):
    """Something that a referee has made, or that an adventure has brought."""

    adventure = models.ForeignKey(
        CampaignAdventure, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    given_name = models.TextField(blank=True, editable=False, help_text="In that adventure.")
    as_given = models.CharField(
        max_length=16,
        blank=True,
        editable=False,
        help_text="A hash of what an adventure gave. A later edition replaces only that.",
    )

    class Meta:
        abstract = True


class Person(Prepared):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cast")
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(
        max_length=10,
        choices=Role,
        blank=True,
        help_text="Players see this. An ally who has statistics joins every fight.",
    )
    known = models.TextField("what the players know", max_length=MAX_TEXT, blank=True)
    secret = models.TextField("what only you know", max_length=MAX_TEXT, blank=True)
    foe = StructField[Ally | None](Ally, null=True, editable=False)
    wounds = models.PositiveSmallIntegerField(default=0, help_text="Kept from fight to fight.")
    portrait = picture_key_field()
    is_met = models.BooleanField("The players have met them", default=False)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name

    @property
    def is_seen(self) -> bool:
        return self.is_met

    @property
    def max_life(self) -> int:
        return full_life(self.foe) if self.foe else 0

    @property
    def life(self) -> int:
        return max(0, self.max_life - self.wounds)


class Handout(Prepared):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    name = models.CharField("title", max_length=NAME_LENGTH)
    text = models.TextField(max_length=MAX_TEXT, blank=True)
    picture = picture_key_field()
    is_for_all = models.BooleanField("Every player has it", default=False)
    holders = models.ManyToManyField(Member, blank=True, related_name="+", verbose_name="or only")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_seen(self) -> bool:
        """Whether any player has it."""
        return self.is_for_all or bool(self.holders.all())


class ShownPicture(Picture):
    """A handout's picture, or a copy of a scene's that was shown, which outlives its adventure."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="picture_once")]


class SharedNote(models.Model):
    """Whoever can see its person or handout can read it. One about neither is for everyone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shared_notes")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    handout = models.ForeignKey(Handout, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by = models.CharField(max_length=150)
    text = models.TextField(max_length=NOTE_LENGTH)
    at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
