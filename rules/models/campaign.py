from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models

from haven.accounts.models import User
from rules.engine.options import Options
from rules.engine.terms import GAMEBOOK_SYSTEMS, Era, Game, SystemName
from rules.models.fields import StructField
from rules.models.rulebook import Rulebook

STARTING_MONEY = 100


class Campaign(models.Model):
    """What a character plays by. Solo play is a campaign of one, with its player as referee."""

    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    rulebook = models.ForeignKey(Rulebook, models.PROTECT)
    game = models.CharField(max_length=20, choices=Game.choices())
    era = models.CharField(max_length=20, choices=Era.choices(), blank=True)
    starting_money = models.PositiveIntegerField(default=STARTING_MONEY)
    combat_system = models.CharField(
        max_length=20,
        choices=[(system.value, system.label) for system in GAMEBOOK_SYSTEMS],
        default=SystemName.STANDARD.value,
    )
    options = StructField[Options](Options)

    def __str__(self) -> str:
        return f"{self.get_game_display()} campaign"

    def is_refereed_by(self, user: User | AnonymousUser) -> bool:
        return self.referee_id == user.pk

    @property
    def coin(self) -> str:
        return Era(self.era).coin if self.era else ""
