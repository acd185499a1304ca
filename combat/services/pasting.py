"""Saves pasted foes in the bestiary."""

from itertools import chain, count, groupby
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.terms import ATTACK_STATISTICS, Game
from rules.engine.words import NAME_LENGTH, folded, shortened
from rules.models import Rulebook


@transaction.atomic
def save_reading(reading: Reading, rulebook: Rulebook) -> Any:
    """Returns the foe, or the encounter where there are several foes or there are bands."""
    # A stage lists its foes with “;” between them.
    named = (replace(foe, name=foe.name.replace(";", ",")) for foe in reading.foes)
    reading = replace(reading, foes=tuple(named))
    crusaders = reading.game == Game.CRUSADERS
    # Like foes that stand together share one row of the bestiary.
    alike = [(foe, len(list(group))) for foe, group in groupby(reading.foes)]
    foes = [(_crusader if crusaders else _gamebook)(foe, rulebook) for foe, _ in alike]
    if len(reading.foes) == 1 and not reading.stages:
        return foes[0]
    name = shortened(reading.encounter().name, NAME_LENGTH)
    encounter: Any = CrusadersEncounter(name=name) if crusaders else _encounter(reading, name)
    _add(encounter, rulebook)
    for foe, (read, number) in zip(foes, alike, strict=True):
        encounter.members.create(foe=foe, name=read.name, count=number)
    for stage in reading.stages:
        everyone = len(stage.standing) == len(reading.foes)
        standing = "" if everyone else "; ".join(reading.names[p] for p in sorted(stage.standing))
        for band in stage.bands:
            values = {name: getattr(band, name) for name in band.__struct_fields__}
            values |= {"target": band.target_among(reading.names), "scale": band.scale or ""}
            encounter.bands.create(standing=standing, **values)
    return encounter


def _encounter(reading: Reading, name: str) -> GamebookEncounter:
    skills = "/".join(map(str, reading.group_skills))
    return GamebookEncounter(name=name, system=reading.own_system or "", group_skills=skills)


def _gamebook(foe: ReadFoe, rulebook: Rulebook) -> Any:
    return _add(GamebookFoe(name=foe.name, **foe.stats | {"strength": 0}), rulebook)


def _crusader(foe: ReadFoe, rulebook: Rulebook) -> Any:
    attack = next(style for style in ATTACK_STATISTICS if style in foe.stats)
    return _add(CrusadersFoe(name=foe.name, attack=attack, **foe.stats), rulebook)


def _add(row: Any, rulebook: Rulebook) -> Any:
    """Where the table has a Goblin already, this one becomes Goblin (2)."""
    row.rulebook = rulebook
    taken = row.names_taken()
    names = chain([row.name], (f"{row.name[: NAME_LENGTH - 8]} ({n})" for n in count(2)))
    row.name = next(name for name in names if folded(name) not in taken)
    row.save()
    return row
