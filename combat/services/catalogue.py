"""The bestiary's tables, which are added to those of a rulebook."""

from typing import Any

from django.db.models import prefetch_related_objects

from combat import models
from rules.engine.encounters import GamebookEncounter, check_size
from rules.engine.errors import RuleError
from rules.engine.terms import SystemName
from rules.models import Rulebook
from rules.services.catalogue import Table


def _check_encounters(parts: list[Any]) -> None:
    encounters = list(dict.fromkeys(part.encounter for part in parts))
    if encounters:
        children = [child.name for child in encounters[0]._meta.related_objects]
        prefetch_related_objects(encounters, *children, "members__foe")
    for encounter in encounters:
        try:
            spec = encounter.spec()
            check_size(len(spec.foes))
            if isinstance(spec, GamebookEncounter) and spec.stages:
                spec.check(SystemName.ALTERNATIVE)
        except RuleError as error:
            raise RuleError(f"{encounter}: {error}") from error


def _rename_in_bands(rulebook: Rulebook) -> None:
    members = models.GamebookMember.objects.filter(encounter__rulebook=rulebook)
    renamed = (member for member in members.select_related("foe") if member.known_as != str(member))
    encounters = models.GamebookEncounter.objects.filter(pk__in={m.encounter_id for m in renamed})
    for encounter in encounters:
        encounter.rename_in_bands()


BESTIARY = [
    Table(
        "gamebook-foes",
        models.GamebookFoe,
        after_writing=_rename_in_bands,
        also_copied=("portrait",),
    ),
    Table("gamebook-encounters", models.GamebookEncounter),
    Table(
        "gamebook-members", models.GamebookMember, "encounter", _check_encounters, _rename_in_bands
    ),
    Table("gamebook-bands", models.Band, "encounter", _check_encounters),
    Table("gamebook-specials", models.SpecialResult, "encounter"),
    Table("crusaders-foes", models.CrusadersFoe, also_copied=("portrait",)),
    Table("crusaders-encounters", models.CrusadersEncounter),
    Table("crusaders-members", models.CrusadersMember, "encounter", _check_encounters),
]
