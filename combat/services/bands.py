"""Finds the prepared bands that let a group of foes be fought in Alternative (G20, G23)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules.engine import encounters as engine
from rules.engine.errors import RuleError
from rules.engine.terms import SystemName


def bands_by_foes(rows: Sequence[Any]) -> dict[tuple[str, ...], engine.GamebookEncounter]:
    """Map each set of foes that has bands, by `key_of_foes`, to an encounter with those bands.

    A whole prepared encounter is preferred to a later stage of a larger one.
    """
    whole, partial = {}, {}
    for row in reversed(rows):
        # Match on the foes' own names, because an encounter may call them something else.
        own = [member.foe.spec() for member in row.members.all() for _ in range(member.count)]
        with suppress(RuleError):
            spec = row.spec()
            spec.check(SystemName.ALTERNATIVE)
            if spec.stages:
                whole[key_of_foes(own)] = replace(spec, system=SystemName.ALTERNATIVE)
            for stage in spec.stages:
                with suppress(RuleError):
                    later = spec.from_stage(stage.standing)
                    later.check(SystemName.ALTERNATIVE)
                    partial[key_of_foes([own[place] for place in stage.standing])] = later
    return partial | whole


def foes_without_bands(foes: Sequence[Any], encounters: Sequence[Any]) -> list[Any]:
    """The rows of the bestiary that, met alone, cannot be fought in Alternative (G20)."""
    banded = bands_by_foes(encounters)
    return [foe for foe in foes if key_of_foes([foe.spec()]) not in banded]


def key_of_foes(foes: Sequence[Any]) -> tuple[str, ...]:
    return tuple(sorted(map(repr, foes)))
