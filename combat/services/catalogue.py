"""The bestiary's tables, which are added to those of a rulebook."""

from typing import Any

from combat import models
from rules.engine.encounters import GamebookEncounter, check_size
from rules.engine.errors import RuleError
from rules.engine.terms import SystemName
from rules.models import Rulebook
from rules.services.catalogue import Table


def _check_encounters(parts: list[Any]) -> None:
    for encounter in dict.fromkeys(part.encounter for part in parts):
        try:
            spec = encounter.spec()
            check_size(len(spec.foes))
            if isinstance(spec, GamebookEncounter) and spec.stages:
                spec.check(SystemName.ALTERNATIVE)
        except RuleError as error:
            raise RuleError(f"{encounter}: {error}") from error


def _rename_in_bands(rulebook: Rulebook) -> None:
    for encounter in models.GamebookEncounter.objects.filter(rulebook=rulebook):
        encounter.rename_in_bands()


BESTIARY = [
    Table("gamebook-foes", models.GamebookFoe),
    Table("gamebook-encounters", models.GamebookEncounter),
    Table(
        "gamebook-members", models.GamebookMember, "encounter", _check_encounters, _rename_in_bands
    ),
    Table("gamebook-bands", models.Band, "encounter", _check_encounters),
    Table("gamebook-specials", models.SpecialResult, "encounter"),
    Table("crusaders-foes", models.CrusadersFoe),
    Table("crusaders-encounters", models.CrusadersEncounter),
    Table("crusaders-members", models.CrusadersMember, "encounter", _check_encounters),
]
