"""The rows of the tables that an adventure can name: the site's, or those that Haven ships."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from combat import models as bestiary_models
from combat.services import bestiary
from rules import models
from rules.engine.adventures.amounts import Goods
from rules.engine.adventures.book import Head
from rules.engine.adventures.odds.sheets import Stock
from rules.engine.adventures.parsing.names import Tables
from rules.engine.background import is_in_era
from rules.engine.encounters import Encounter, GamebookEncounter
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.services import tables
from rules.services.starters import packaged_results, packaged_rows


def site_tables(head: Head) -> Tables:
    """The tables that this site's solo characters play by."""
    rulebook = models.Rulebook.starter(head.game)
    return _of_campaign(
        models.Campaign(game=head.game, era=head.era or "", rulebook=rulebook), head
    )


def tables_for(campaign: models.Campaign | None) -> Callable[[Head], Tables]:
    """A campaign's own tables, for an adventure of its game; and otherwise the site's."""

    def find(head: Head) -> Tables:
        is_own = campaign and campaign.game == head.game
        return _of_campaign(campaign, head) if campaign and is_own else site_tables(head)

    return find


def _of_campaign(campaign: models.Campaign, head: Head) -> Tables:
    encounters = []
    for row in bestiary.encounters_for(campaign):
        with suppress(RuleError):
            encounters.append(row.spec())
    return _tables(tables.items_for_sale(campaign), bestiary.foes_for(campaign), encounters, head)


def packaged_tables(head: Head) -> Tables:
    """The tables as Haven ships them. This needs no database."""
    if head.game == Game.GAMEBOOK:
        items, foes = packaged_rows(models.Gear), packaged_rows(bestiary_models.GamebookFoe)
        return _tables(items, foes, _gamebook_encounters(foes), head)
    skills, supplies = packaged_rows(models.Skill), packaged_rows(models.Supply)
    weapons = packaged_rows(models.Weapon, skill=_by_name(skills), ammunition=_by_name(supplies))
    items = [*weapons, *packaged_rows(models.Armour), *supplies]
    foes = packaged_rows(bestiary_models.CrusadersFoe)
    return _tables(
        _of_era(items, head), _of_era(foes, head), _crusader_encounters(foes, head), head
    )


def _tables(
    items: Iterable[Any], foes: Iterable[Any], encounters: Iterable[Encounter], head: Head
) -> Tables:
    fit = []
    for encounter in encounters:
        with suppress(RuleError):
            encounter.check(encounter.system_for(head.combat))
            fit.append(encounter)
    banded = (each for each in fit if isinstance(each, GamebookEncounter) and each.stages)
    return Tables(
        goods=tuple(Goods(row.spec(), row.price, row.price) for row in items),
        foes=tuple(row.spec() for row in foes),
        encounters=tuple(fit),
        stages={tuple(foe.name for foe in each.foes): each.stages for each in banded},
    )


def _gamebook_encounters(foes: list[Any]) -> list[Encounter]:
    rows = packaged_rows(bestiary_models.GamebookEncounter)
    parts = (
        packaged_rows(model, encounter=_by_name(rows), foe=_by_name(foes))
        for model in (
            bestiary_models.GamebookMember,
            bestiary_models.Band,
            bestiary_models.SpecialResult,
        )
    )
    members, bands, specials = parts
    return [row.spec_with(*(_of(row, each) for each in (members, bands, specials))) for row in rows]


def _crusader_encounters(foes: list[Any], head: Head) -> list[Encounter]:
    rows = packaged_rows(bestiary_models.CrusadersEncounter)
    members = packaged_rows(
        bestiary_models.CrusadersMember, encounter=_by_name(rows), foe=_by_name(foes)
    )
    of_era = _of_era(foes, head)
    groups = ((row, _of(row, members)) for row in rows)
    return [row.spec_with(own) for row, own in groups if all(m.foe in of_era for m in own)]


def _by_name(rows: Iterable[Any]) -> dict[str, Any]:
    return {row.name: row for row in rows}


def _of(encounter: Any, parts: Iterable[Any]) -> list[Any]:
    return [part for part in parts if part.encounter is encounter]


def _of_era(rows: Iterable[Any], head: Head) -> list[Any]:
    return [row for row in rows if is_in_era(row.eras, head.era or "")]


def packaged_stock() -> Stock:
    """The charts that the odds need, as Haven ships them."""
    levels = [row.spec() for row in packaged_rows(models.FaithLevel)]
    skills = {row.name for row in packaged_rows(models.Skill)}
    gifts = [row.name for row in packaged_rows(models.Gift) if row.name not in skills]
    return Stock(packaged_results(), levels, gifts)
