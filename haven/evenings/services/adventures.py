"""Gives a campaign its adventures, with their people and handouts."""

from typing import Any

from django.db.models import F, QuerySet

from haven.accounts.models import User
from haven.adventures.models import Adventure, Draft, Edition
from haven.adventures.services import drafts, editions, library
from haven.adventures.services.starters import FIRST_EVENING
from haven.evenings.models import CampaignAdventure
from haven.evenings.services import cast, handouts, scenes
from haven.evenings.services.locking import as_referee
from rules.access import refereed_by
from rules.engine.adventures import steps
from rules.engine.errors import RuleError
from rules.engine.terms import Era, Game
from rules.models import Campaign
from rules.services.campaigns import lock_campaign

MAX_ADVENTURES = 50


def add_adventure(campaign: Campaign, referee: User, edition: Edition) -> CampaignAdventure:
    """Give the campaign a copy, which later editions do not change."""
    with as_referee(campaign, referee):
        if campaign.adventures.filter(edition=edition).exists():
            raise RuleError(f"{campaign} has {edition} already.")
        return _take_edition(CampaignAdventure(campaign=campaign), edition)


def on_published(adventure: Adventure, **signal: Any) -> None:
    """Give the new edition to the campaign that it is written for."""
    if campaign := adventure.table:
        lock_campaign(campaign)
        own = campaign.adventures.filter(source=adventure).first()
        new = CampaignAdventure(campaign=campaign, source=adventure)
        _take_edition(own or new, adventure.published)


def _take_edition(own: CampaignAdventure, edition: Edition) -> CampaignAdventure:
    campaign, head = own.campaign, edition.head
    if head.game != campaign.game:
        raise RuleError(
            f"{edition} is for {head.game.label}, and {campaign} is a campaign of "
            f"{campaign.get_game_display()}. The line “game:” under the title says which."
        )
    if own.pk is None and campaign.adventures.count() >= MAX_ADVENTURES:
        raise RuleError(f"A campaign has at most {MAX_ADVENTURES} adventures. Remove one first.")
    sections = sorted((row.section for row in edition.sections.all()), key=lambda each: each.line)
    own.edition, own.title = edition, head.title or "Untitled"
    own.scenes = tuple((each.name, each.title) for each in sections)
    own.scene = own.scene if own.scene in dict(own.scenes) else head.start
    own.save()
    for step in (step for section in sections for step in section.steps):
        if isinstance(step, steps.Person):
            cast.person_from(own, step)
        elif isinstance(step, steps.Handout):
            handouts.handout_from(own, step)
    return own


def remove_adventure(own: CampaignAdventure, referee: User) -> None:
    """Its people and handouts stay, and so does any draft of it."""
    with as_referee(own.campaign, referee):
        own.delete()
        editions.remove_unused_editions()


def draft_for(own: CampaignAdventure, referee: User) -> Draft:
    """The draft whose editions the campaign gets. If there is none, the referee is given one."""
    with as_referee(own.campaign, referee):
        own.refresh_from_db()
        if own.source is None or own.source.table != own.campaign:
            own.source = library.create_adventure(referee, own.edition, own.campaign)
            own.save(update_fields=["source"])
        elif not Adventure.objects.filter(library.written_by(referee), pk=own.source.pk).exists():
            raise RuleError(f"{own.source.owner} writes {own}. Ask them to make you a co-author.")
        return drafts.draft_of(own.source)


def in_library(campaign: Campaign, referee: User) -> list[Adventure]:
    """The adventures of the campaign's game, with those that are for a referee first."""
    rows = library.published_for(referee).order_by("-edition__is_refereed", "pk")
    return [each for each in rows if each.published.head.game == campaign.game]


def in_other_campaigns(campaign: Campaign, referee: User) -> QuerySet[CampaignAdventure]:
    others = refereed_by(referee).filter(game=campaign.game).exclude(pk=campaign.pk)
    rows = CampaignAdventure.objects.filter(campaign__in=others)
    return rows.select_related("campaign", "edition").defer("edition__source", "scenes")


def unpublished_drafts(campaign: Campaign, referee: User) -> QuerySet[Draft]:
    own = Adventure.objects.filter(library.written_by(referee), campaign=campaign, edition=None)
    return Draft.objects.filter(adventure__in=own).defer("text")


def with_unpublished_changes(campaign: Campaign) -> set[int]:
    """The ids of the campaign's adventures whose drafts differ from the text that it has."""
    written = campaign.adventures.filter(source__draft__isnull=False)
    return set(
        written.exclude(source__draft__text=F("edition__source")).values_list("pk", flat=True)
    )


def suits_first_evening(campaign: Campaign) -> bool:
    return (campaign.game, campaign.era) in {
        (Game.CRUSADERS, era) for era in (Era.FANTASY, Era.MEDIEVAL)
    }


def begin_first_evening(campaign: Campaign, referee: User) -> CampaignAdventure:
    """Give the campaign the adventure that Haven comes with, and open its first scene."""
    own = add_adventure(campaign, referee, Adventure.objects.get(starter=FIRST_EVENING).published)
    scenes.go_to(own, referee, own.scene)
    return own
