"""The bestiary's part of a rulebook's tables."""

from collections.abc import Iterable
from typing import Any

from combat import models
from rules.engine.encounters import check_size
from rules.engine.errors import RuleError
from rules.services.catalogue import Table


def _check_encounters(encounters: Iterable[Any]) -> None:
    """An encounter is imported before its foes, and those before its bands."""
    for encounter in encounters:
        members = list(encounter.members.all())
        try:
            if members:
                check_size(sum(member.count for member in members))
            if members and isinstance(encounter, models.GamebookEncounter):
                bands = list(encounter.bands.all())
                if bands or encounter.system or encounter.group_skills:
                    encounter.check_with(members, bands)
        except RuleError as error:
            raise RuleError(f"{encounter}: {error}") from error


def _check_parts(parts: list[Any]) -> None:
    _check_encounters(dict.fromkeys(part.encounter for part in parts))


BESTIARY = [
    Table("gamebook-foes", models.GamebookFoe),
    Table("gamebook-encounters", models.GamebookEncounter, check=_check_encounters),
    Table("gamebook-members", models.GamebookMember, "encounter", _check_parts),
    Table("gamebook-bands", models.Band, "encounter", _check_parts),
    Table("gamebook-specials", models.SpecialResult, "encounter"),
    Table("crusaders-foes", models.CrusadersFoe),
    Table("crusaders-encounters", models.CrusadersEncounter),
    Table("crusaders-members", models.CrusadersMember, "encounter", _check_parts),
]
