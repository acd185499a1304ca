"""A campaign, its members and their claims to seats, and its referee's secrets."""

import secrets
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from haven.accounts.models import User
from haven.queries import compiled_once
from rules.engine.dice import Roll
from rules.engine.errors import RuleError
from rules.engine.fight.all_systems import gamebook_system_choices
from rules.engine.options import Options
from rules.engine.terms import Era, Game, SystemName
from rules.engine.words import NAME_LENGTH
from rules.models.backgrounds import Race
from rules.models.fields import StructField
from rules.models.rulebook import Rulebook

STARTING_MONEY = 100


def new_invitation() -> str:
    return secrets.token_urlsafe(12)


class Announcement(Struct, frozen=True, kw_only=True):
    """A message about something that a referee has done, shown at once on the other phones."""

    by: int
    at: datetime
    text: str
    private_text: str = ""
    """Shown in place of `text` to the user whose id is `private_to`."""
    private_to: int = 0


class Campaign(models.Model):
    """The game, tables and options that characters play by.

    Solo play is a campaign of one, with its player as referee.
    """

    name = models.CharField(max_length=NAME_LENGTH)
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    rulebook = models.ForeignKey(Rulebook, models.PROTECT)
    game = models.CharField(max_length=20, choices=Game.choices())
    era = models.CharField(max_length=20, choices=Era.choices(), blank=True)
    races = models.ManyToManyField(
        Race, blank=True, verbose_name="allowed races", help_text="Tick none for the era's own."
    )
    starting_money = models.PositiveIntegerField(
        default=STARTING_MONEY, validators=[MaxValueValidator(10**9)], help_text="In ¥."
    )
    combat_system = models.CharField(
        max_length=20,
        choices=gamebook_system_choices,
        default=SystemName.STANDARD.value,
        help_text="An encounter may pick another.",
    )
    options = StructField[Options](Options)
    rerolls = models.PositiveSmallIntegerField(
        "repeats of a creation roll",
        default=0,
        validators=[MaxValueValidator(99)],
        help_text="How often a player may roll attributes or gifts again. The last roll stands.",
    )
    is_trial = models.BooleanField(
        default=False, editable=False, help_text="Its character only tries out an author's draft."
    )
    typed_dice = models.BooleanField("Players may type in real dice", default=True)
    hide_foes = models.BooleanField(
        "Hide foes' numbers",
        default=False,
        help_text="Players see only “unhurt”, “wounded” or “failing”.",
    )
    shows_odds = models.BooleanField("Players may see the odds", default=True)
    shop_is_open = models.BooleanField(
        "The shop is open", default=True, help_text="A character who is being made can always shop."
    )
    invitation = models.CharField(  # noqa: DJ001  (NULLs do not clash)
        max_length=20, null=True, unique=True, help_text="None in solo play."
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Phones poll for this.")
    announcement = StructField[Announcement | None](Announcement, null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:table", args=[self.pk])

    @property
    def is_solo(self) -> bool:
        return self.invitation is None

    @property
    def is_gamebook(self) -> bool:
        return self.game == Game.GAMEBOOK

    @property
    def fight_system(self) -> SystemName:
        """The system of a fight whose encounter has none of its own."""
        return SystemName(self.combat_system) if self.is_gamebook else SystemName.CRUSADERS

    @property
    def coin(self) -> str:
        return Era(self.era).coin if self.era else ""

    def is_refereed_by(self, user: User | AnonymousUser) -> bool:
        return self.referee_id == user.pk or self._seats.get(user.pk, False)

    def has_member(self, user: User | AnonymousUser) -> bool:
        return self.referee_id == user.pk or user.pk in self._seats

    def require_referee(self, user: User) -> None:
        if not self.is_refereed_by(user):
            raise RuleError("Only the referee can do that.")

    def hides_foes_from(self, user: User | AnonymousUser) -> bool:
        return self.hide_foes and not self.is_refereed_by(user)

    @cached_property
    def _seats(self) -> dict[int | None, bool]:
        """Maps each member's user id to whether they are a referee."""
        return {} if self.is_solo else dict(_roles(self.pk))


class Member(models.Model):
    """A user's seat in a group campaign. The user who created the campaign has one too."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=150)
    is_referee = models.BooleanField(default=False)
    is_away = models.BooleanField(default=False, help_text="Left out of fights, calls and splits.")
    joined_at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(
        default=0,
        help_text="Counts the member's own actions, so that only their double tap is stale.",
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat")]

    def __str__(self) -> str:
        return self.name


@compiled_once
def _roles(campaign: int) -> models.QuerySet[Member, tuple[int | None, bool]]:
    return Member.objects.filter(campaign=campaign).values_list("user", "is_referee")


class SeatClaim(models.Model):
    """A request to take back a seat, made from a browser that the site does not recognise."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A claim to the seat of {self.member}"

    @property
    def number(self) -> int:
        """A code shown to claimant and referee, so that two claims can be told apart."""
        return 100 + self.pk % 900


class KeptSecrets(models.Manager["Secret"]):
    def get_queryset(self) -> models.QuerySet["Secret"]:
        return super().get_queryset().filter(removed=False)


class Secret(models.Model):
    """A private note or a secret roll. Only referees are ever sent one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="secrets")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    rolls = StructField[tuple[Roll, ...]](tuple[Roll, ...], default=tuple)
    removed = models.BooleanField(default=False)

    objects = KeptSecrets()
    with_removed = models.Manager()  # noqa: DJ012  (the first manager is the default one)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
