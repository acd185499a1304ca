"""Saves pasted foes in the bestiary."""

from itertools import chain, count, groupby
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from combat.services.games import bestiary_of
from rules.engine.stat_blocks.reading import Reading
from rules.engine.words import NAME_LENGTH, folded, shortened
from rules.models import Rulebook


@transaction.atomic
def save_reading(reading: Reading, rulebook: Rulebook) -> Any:
    """Save the foes. Return the lone foe, or an encounter if there are several or any bands."""
    # A stage lists its foes with “;” between them.
    named = (replace(foe, name=foe.name.replace(";", ",")) for foe in reading.foes)
    reading = replace(reading, foes=tuple(named))
    bestiary = bestiary_of(reading.game)
    # Identical foes that are listed together share one row of the bestiary.
    alike = [(foe, len(list(group))) for foe, group in groupby(reading.foes)]
    foes = [_add(bestiary.foe_row(foe), rulebook) for foe, _ in alike]
    if len(reading.foes) == 1 and not reading.stages:
        return foes[0]
    name = shortened(reading.encounter().name, NAME_LENGTH)
    encounter = _add(bestiary.encounter_row(reading, name), rulebook)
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


def _add(row: Any, rulebook: Rulebook) -> Any:
    """Save a row under a free name: if the table has a Goblin, this one becomes Goblin (2)."""
    row.rulebook = rulebook
    taken = row.names_taken()
    names = chain([row.name], (f"{row.name[: NAME_LENGTH - 8]} ({n})" for n in count(2)))
    row.name = next(name for name in names if folded(name) not in taken)
    row.save()
    return row
