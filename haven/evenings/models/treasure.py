"""The party's stash, and what is left to settle after a fight."""

from django.db import models

from combat.models import Fight
from rules.engine.items import Item
from rules.engine.words import times
from rules.models import Campaign
from rules.models.fields import StructField


def in_words(item: Item | None, quantity: int) -> str:
    return times(item.name, quantity) if item else f"¥{quantity}"


class Treasure(models.Model):
    """A stack of like things in the stash, or else its money."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stash")
    item = StructField[Item | None](Item, null=True)
    quantity = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return in_words(self.item, self.quantity)


class StashMove(models.Model):
    """What went between the stash and some sheets, for undo and redo of their linked entries."""

    link = models.PositiveBigIntegerField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    item = StructField[Item | None](Item, null=True)
    change = models.IntegerField(help_text="To the stash.")

    def __str__(self) -> str:
        return in_words(self.item, abs(self.change))


class Aftermath(models.Model):
    """It outlives its fight, which may be undone and then redone."""

    id = models.PositiveBigIntegerField(primary_key=True, help_text="The fight's own.")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.TextField(blank=True, help_text="The address of the one that it was started in.")
    cue = models.CharField(max_length=20, blank=True)
    disarmed = StructField[frozenset[str]](frozenset[str], default=frozenset)
    joined = StructField[dict[str, int]](
        dict[str, int], default=dict, help_text="The person whom each spared fighter has become."
    )
    wounds_before = StructField[dict[int, int]](
        dict[int, int], default=dict, help_text="Of each of the cast, in case its end is undone."
    )

    def __str__(self) -> str:
        return f"After fight {self.pk}"

    @classmethod
    def of(cls, fight: Fight) -> "Aftermath":
        """The fight's row, which is not saved yet if it is new."""
        return cls.objects.filter(pk=fight.pk).first() or cls(fight.pk, campaign=fight.campaign)
