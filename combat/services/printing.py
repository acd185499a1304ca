"""Prepared encounters in the shape that `templates/pdf/encounters.typ` lays out."""

from collections.abc import Iterable

from combat.services.portraits import find_portraits
from haven.pdf import Document, Face
from rules.engine.descriptions import band_facts, special_facts
from rules.engine.encounters import (
    Band,
    CrusaderEncounter,
    CrusaderFoe,
    Encounter,
    GamebookEncounter,
    GamebookFoe,
)
from rules.engine.fight.fighter import Side
from rules.engine.terms import Game
from rules.engine.words import listed
from rules.models import Campaign
from rules.services.emblems import foe_emblem
from rules.services.handbook import handbook

SURPRISE = {Side.FOES: "The foes are surprised", Side.HEROES: "The characters are surprised"}


def encounter_sheets(campaign: Campaign, encounters: Iterable[Encounter]) -> Document:
    encounters = list(encounters)
    keys = (foe.portrait for each in encounters for foe in each.foes)
    portraits = find_portraits(campaign.rulebook_id, keys)
    return {
        "kind": "encounters",
        "name": f"{campaign.name}: encounters",
        "footer": "For the referee's eyes",
        "credit": handbook(Game(campaign.game)).credit,
        "encounters": [
            _crusaders(each, portraits)
            if isinstance(each, CrusaderEncounter)
            else _gamebook(each, portraits)
            for each in encounters
        ],
    }


def _who(name: str, foe: CrusaderFoe | GamebookFoe, portraits: dict[str, bytes]) -> Document:
    return {"name": name, "face": Face(foe_emblem(name), portraits.get(foe.portrait))}


def _abilities(encounter: Encounter) -> Iterable[str]:
    foes: Iterable[CrusaderFoe | GamebookFoe] = encounter.foes
    return dict.fromkeys(
        f"{foe.name} · {words}" for foe in foes for words in foe.abilities.in_words
    )


def _crusaders(encounter: CrusaderEncounter, portraits: dict[str, bytes]) -> Document:
    return {
        "name": encounter.name,
        "aside": SURPRISE[encounter.surprised] if encounter.surprised else "",
        "foes": [
            _who(name, foe, portraits) | {"life": foe.hit_points, "facts": _crusader_facts(foe)}
            for name, foe in zip(encounter.names, encounter.foes, strict=True)
        ],
        "remarks": [
            *dict.fromkeys(f"{foe.name}: {foe.power}" for foe in encounter.foes if foe.power),
            *_abilities(encounter),
        ],
    }


def _crusader_facts(foe: CrusaderFoe) -> str:
    dice = (
        f"{statistic.label}\N{NO-BREAK SPACE}{code}" for statistic, code in foe.statistics.items()
    )
    weapon = f"{foe.weapon or 'Damage'} {foe.damage}{' (iron)' if foe.iron else ''}"
    if foe.attack not in foe.statistics:
        weapon = ""
    proficiency = f"proficiency {foe.proficiency}" if foe.proficiency else ""
    perception = f"Perception\N{NO-BREAK SPACE}{foe.perception}" if foe.perception else ""
    return ", ".join(
        filter(None, [weapon, proficiency, f"AC {foe.armour_class}", *dice, perception])
    )


def _gamebook(encounter: GamebookEncounter, portraits: dict[str, bytes]) -> Document:
    names = encounter.names
    remarks = [
        f"With {listed(names[place] for place in sorted(stage.standing))}: "
        + "; ".join(_band(band, names) for band in stage.bands)
        for stage in encounter.stages
    ]
    if encounter.group_skills:
        remarks.append(f"Group Skill {'/'.join(map(str, encounter.group_skills))}")
    return {
        "name": encounter.name,
        "aside": encounter.system.label if encounter.system else "",
        "foes": [
            _who(name, foe, portraits) | {"life": foe.life_points, "facts": _gamebook_facts(foe)}
            for name, foe in zip(names, encounter.foes, strict=True)
        ],
        "remarks": [*remarks, *_abilities(encounter), *map(special_facts, encounter.specials)],
    }


def _gamebook_facts(foe: GamebookFoe) -> str:
    numbers = {
        "Skill": foe.skill,
        "damage": foe.damage,
        "armour": foe.reduction or None,
        "Strength": foe.strength or None,
    }
    return ", ".join(f"{label} {value}" for label, value in numbers.items() if value is not None)


def _band(band: Band, names: list[str]) -> str:
    return f"{band.low}–{band.high} {band_facts(band, band.target_among(names))}"
