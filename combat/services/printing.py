"""Prepared encounters in the shape that `templates/pdf/encounters.typ` lays out."""

from collections.abc import Iterable

from combat.services.portraits import find_portraits
from haven.pdf import Document, Face
from rules.engine.descriptions import foe_facts, special_facts, stage_facts
from rules.engine.encounters import (
    CrusaderEncounter,
    CrusaderFoe,
    Encounter,
    GamebookEncounter,
    GamebookFoe,
)
from rules.engine.fight.fighter import Side
from rules.engine.terms import Game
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
            _who(name, foe, portraits) | {"life": foe.hit_points, "facts": foe_facts(foe)}
            for name, foe in zip(encounter.names, encounter.foes, strict=True)
        ],
        "remarks": [
            *dict.fromkeys(f"{foe.name}: {foe.power}" for foe in encounter.foes if foe.power),
            *_abilities(encounter),
        ],
    }


def _gamebook(encounter: GamebookEncounter, portraits: dict[str, bytes]) -> Document:
    names = encounter.names
    remarks = [stage_facts(stage, names) for stage in encounter.stages]
    if encounter.group_skills:
        remarks.append(f"Group Skill {'/'.join(map(str, encounter.group_skills))}")
    return {
        "name": encounter.name,
        "aside": encounter.system.label if encounter.system else "",
        "foes": [
            _who(name, foe, portraits) | {"life": foe.life_points, "facts": foe_facts(foe)}
            for name, foe in zip(names, encounter.foes, strict=True)
        ],
        "remarks": [*remarks, *_abilities(encounter), *map(special_facts, encounter.specials)],
    }
