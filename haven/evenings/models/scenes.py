"""The adventures of a campaign, and how far its table has got in each."""

from django.db import models

from haven.adventures.models import Adventure, Edition
from rules.engine.words import NAME_LENGTH
from rules.models import Campaign
from rules.models.fields import StructField


class CampaignAdventure(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="campaign_uses")
    source = models.OneToOneField(
        Adventure,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The one whose later editions it gets, if it is written for this campaign.",
    )
    title = models.TextField()
    scenes = StructField[tuple[tuple[str, str], ...]](
        tuple[tuple[str, str], ...], help_text="The name and title of each."
    )
    scene = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="The latest one.")
    opened_at = models.DateTimeField(null=True, help_text="The last to be opened is being run.")
    visited = StructField[frozenset[str]](frozenset[str], default=frozenset)
    done = StructField[frozenset[str]](
        frozenset[str], default=frozenset, help_text="The cues that have been used."
    )
    unticked = StructField[frozenset[int]](
        frozenset[int], default=frozenset, help_text="The characters left out, in this scene."
    )
    ticked_rules = StructField[frozenset[str]](frozenset[str], default=frozenset)
    codewords = StructField[dict[str, int]](dict[str, int], default=dict)

    class Meta:
        ordering = ["pk"]
        verbose_name = "adventure"

    def __str__(self) -> str:
        return self.title
