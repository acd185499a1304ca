"""Queries for the rows that a campaign's tables offer."""

from typing import Any

from django.db.models import QuerySet

from rules.engine import faith
from rules.engine.creation import Gift as GiftSpec
from rules.engine.encounters import Column
from rules.engine.names import find_name
from rules.engine.skills import Skill as SkillSpec
from rules.engine.skills import SkillKind
from rules.models import (
    Age,
    Armour,
    Campaign,
    CombatResult,
    FaithDeed,
    FaithLevel,
    Gear,
    Gift,
    Item,
    Language,
    Profession,
    Race,
    Skill,
    Supply,
    Weapon,
)
from rules.models.rulebook import on_offer


def races(campaign: Campaign) -> list[Race]:
    """The races that the referee has allowed, of any era; if none, those of the campaign's era."""
    rows = Race.objects.select_related("language").prefetch_related("traits")
    allowed = [] if campaign.is_solo else list(rows.filter(campaign=campaign, retired=False))
    return allowed or on_offer(rows, campaign.rulebook_id, campaign.era)


def professions(campaign: Campaign) -> list[Profession]:
    return on_offer(Profession.objects.all(), campaign.rulebook_id, campaign.era)


def ages(campaign: Campaign) -> list[Age]:
    return on_offer(Age.objects.all(), campaign.rulebook_id, campaign.era)


def languages(campaign: Campaign) -> list[str]:
    return [
        row.name for row in on_offer(Language.objects.all(), campaign.rulebook_id, campaign.era)
    ]


def gifts(campaign: Campaign) -> list[GiftSpec]:
    return [row.spec() for row in on_offer(Gift.objects.all(), campaign.rulebook_id, campaign.era)]


def skills_for(campaign: Campaign, profession: str) -> list[SkillSpec]:
    """The skills that can be picked: all but other professions' profession skills (C8)."""
    own = Skill.objects.filter(professions__name=profession)
    rows = (own | Skill.objects.exclude(kind=SkillKind.PROFESSION)).distinct()
    return [row.spec() for row in on_offer(rows, campaign.rulebook_id, campaign.era)]


def rolled_skills(campaign: Campaign) -> list[str]:
    rows = Skill.objects.exclude(attribute="").order_by("name")
    return [row.name for row in on_offer(rows, campaign.rulebook_id, campaign.era)]


def skills_named(campaign: Campaign, names: list[str]) -> list[SkillSpec]:
    """The skills with these names. A name that the table lacks becomes a skill of kind “other”."""
    rows = Skill.objects.filter(rulebook_id=campaign.rulebook_id)
    known = {row.name: row for row in rows.filter(name__in=names)}
    if known.keys() != set(names):
        known = {row.name: row for row in rows}
    found = ((name, known.get(find_name(name, known) or "")) for name in names)
    return [
        row.spec() if row else SkillSpec(name=name, kind=SkillKind.OTHER) for name, row in found
    ]


def items_for_sale(campaign: Campaign) -> list[Item]:
    rulebook, era = campaign.rulebook_id, campaign.era
    return [row for rows in _item_tables(campaign) for row in on_offer(rows, rulebook, era)]


def item_for_sale(campaign: Campaign, code: str) -> Item | None:
    table, _, pk = code.partition("-")
    for rows in _item_tables(campaign):
        if rows.model._meta.model_name == table and pk.isdecimal() and len(pk) < 20:
            return next(
                iter(on_offer(rows.filter(pk=pk), campaign.rulebook_id, campaign.era)), None
            )
    return None


def _item_tables(campaign: Campaign) -> list[QuerySet[Any]]:
    if campaign.is_gamebook:
        return [Gear.objects.all()]
    weapons = Weapon.objects.select_related("skill", "ammunition")
    return [weapons, Armour.objects.all(), Supply.objects.all()]


def result_rows(campaign: Campaign) -> QuerySet[CombatResult]:
    return CombatResult.objects.filter(rulebook_id=campaign.rulebook_id)


def combat_results(campaign: Campaign) -> list[Column]:
    return [row.spec() for row in result_rows(campaign)]


def faith_levels(campaign: Campaign) -> list[faith.FaithLevel]:
    rows = on_offer(FaithLevel.objects.all(), campaign.rulebook_id, campaign.era)
    return [row.spec() for row in rows]


def faith_deeds(campaign: Campaign) -> list[FaithDeed]:
    return on_offer(FaithDeed.objects.all(), campaign.rulebook_id, campaign.era)
