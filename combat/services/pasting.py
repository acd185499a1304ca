"""Saves pasted foes in the bestiary."""

from typing import Any

from django.db import transaction

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.terms import ATTACK_STATISTICS, Game
from rules.engine.words import shortened
from rules.models.rulebook import NAME_LENGTH


@transaction.atomic
def save_reading(reading: Reading) -> Any:
    """Returns the foe, or the encounter where there are several foes or there are bands."""
    crusaders = reading.game == Game.CRUSADERS
    foes = [(_crusader if crusaders else _gamebook)(foe) for foe in reading.foes]
    if len(foes) == 1 and not reading.stages:
        return foes[0]
    name = shortened(reading.encounter().name, NAME_LENGTH)
    encounter: Any = CrusadersEncounter(name=name) if crusaders else _encounter(reading, name)
    encounter.save()
    for foe in foes:
        encounter.members.create(foe=foe)
    for stage in reading.stages:
        everyone = len(stage.standing) == len(foes)
        standing = "" if everyone else "; ".join(reading.names[p] for p in sorted(stage.standing))
        for band in stage.bands:
            values = {name: getattr(band, name) for name in band.__struct_fields__}
            values["target"] = "" if band.target is None else reading.names[band.target]
            encounter.bands.create(standing=standing, **values)
    return encounter


def _encounter(reading: Reading, name: str) -> GamebookEncounter:
    skills = "/".join(map(str, reading.group_skills))
    return GamebookEncounter(name=name, system=reading.own_system or "", group_skills=skills)


def _gamebook(foe: ReadFoe) -> GamebookFoe:
    return GamebookFoe.objects.create(name=foe.name, **foe.stats | {"strength": 0})


def _crusader(foe: ReadFoe) -> CrusadersFoe:
    attack = next(style for style in ATTACK_STATISTICS if style in foe.stats)
    return CrusadersFoe.objects.create(name=foe.name, attack=attack, **foe.stats)
