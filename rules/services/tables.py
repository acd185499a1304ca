"""Queries for the rows that a campaign's tables offer."""

from collections import defaultdict
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from haven.queries import compiled_as, compiled_once, first, row_id
from rules.engine import faith
from rules.engine.background import is_in_era
from rules.engine.creation import Gift as GiftSpec
from rules.engine.encounters import Column
from rules.engine.names import find_name
from rules.engine.shopping import Ware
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
    Trait,
    Weapon,
)
from rules.models.rulebook import NamedRow, in_era, on_offer

R = TypeVar("R", bound=NamedRow)
JOINED: dict[Any, tuple[str, ...]] = {Race: ("language",), Weapon: ("skill", "ammunition")}
"""The other rows whose names a table's `spec` reads."""


def races(campaign: Campaign) -> list[Race]:
    """The races that the referee has allowed, of any era; if none, those of the campaign's era."""
    allowed = [] if campaign.is_solo else _allowed_races(campaign.pk)
    rows, traits = allowed or _offered(campaign, Race), defaultdict(list)
    for trait in _traits(campaign.rulebook_id):
        traits[trait.race_id].append(trait)
    for row in rows:
        row.traits_read = traits[row.pk]
        for trait in row.traits_read:
            trait.race = row
    return rows


def professions(campaign: Campaign) -> list[Profession]:
    return _offered(campaign, Profession)


def ages(campaign: Campaign) -> list[Age]:
    return _offered(campaign, Age)


def languages(campaign: Campaign) -> list[str]:
    return [row.name for row in _offered(campaign, Language)]


def gifts(campaign: Campaign) -> list[GiftSpec]:
    return [row.spec() for row in _offered(campaign, Gift)]


def skills_for(campaign: Campaign, profession: str) -> list[SkillSpec]:
    """The skills that can be picked: all but other professions' profession skills (C8)."""
    rows = _skills_for(campaign.rulebook_id, profession)
    return [row.spec() for row in in_era(rows, campaign.era)]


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
    return [row for table in _item_tables(campaign) for row in _offered(campaign, table)]


def wares(campaign: Campaign) -> list[Ware]:
    """The same items, as the engine knows them."""
    return [
        ware
        for table in _item_tables(campaign)
        for eras, ware in _wares(campaign.rulebook_id, table=table)
        if is_in_era(eras, campaign.era)
    ]


def item_for_sale(campaign: Campaign, code: str) -> Item | None:
    name, _, pk = code.partition("-")
    for table in _item_tables(campaign):
        if table._meta.model_name == name:
            return first(in_era(_row(campaign.rulebook_id, row_id(pk), table=table), campaign.era))
    return None


def _item_tables(campaign: Campaign) -> tuple[type[Item], ...]:
    return (Gear,) if campaign.is_gamebook else (Weapon, Armour, Supply)


def result_rows(campaign: Campaign) -> QuerySet[CombatResult]:
    return CombatResult.objects.filter(rulebook_id=campaign.rulebook_id)


def combat_results(campaign: Campaign) -> list[Column]:
    return [row.spec() for row in result_rows(campaign)]


def faith_levels(campaign: Campaign) -> list[faith.FaithLevel]:
    return list(_faith_levels(campaign.rulebook_id))


def faith_deeds(campaign: Campaign) -> list[FaithDeed]:
    return _offered(campaign, FaithDeed)


def _offered(campaign: Campaign, table: type[R]) -> list[R]:
    return in_era(_rows(campaign.rulebook_id, table=table), campaign.era)


def _in_use(rulebook: int, table: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = table.objects.filter(rulebook=rulebook, retired=False)
    if joined := JOINED.get(table):
        own = (field.name for field in table._meta.concrete_fields)
        return rows.select_related(*joined).only(*own, *(f"{each}__name" for each in joined))
    return rows


@compiled_once
def _rows(rulebook: int, *, table: Any) -> QuerySet[Any]:
    return _in_use(rulebook, table)


@compiled_as(lambda row: (tuple(getattr(row, "eras", ())), Ware(row.code, row.spec(), row.price)))
def _wares(rulebook: int, *, table: Any) -> QuerySet[Any]:
    return _in_use(rulebook, table)


@compiled_as(FaithLevel.spec)
def _faith_levels(rulebook: int) -> QuerySet[FaithLevel]:
    return _in_use(rulebook, FaithLevel)


@compiled_once
def _row(rulebook: int, pk: int, *, table: Any) -> QuerySet[Any]:
    return _in_use(rulebook, table).filter(pk=pk)


@compiled_once
def _allowed_races(campaign: int) -> QuerySet[Race]:
    return Race.objects.select_related("language").filter(campaign=campaign, retired=False)


@compiled_once
def _traits(rulebook: int) -> QuerySet[Trait]:
    return Trait.objects.filter(race__rulebook=rulebook)


@compiled_once
def _skills_for(rulebook: int, profession: str) -> QuerySet[Skill]:
    is_open = Q(professions__name=profession) | ~Q(kind=SkillKind.PROFESSION)
    return _in_use(rulebook, Skill).filter(is_open).distinct()
