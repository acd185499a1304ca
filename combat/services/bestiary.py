"""The foes and encounters that a campaign's characters can meet."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from rules.engine import encounters as engine
from rules.engine.background import is_in_era
from rules.engine.errors import RuleError
from rules.engine.fight.state import Side
from rules.engine.terms import Game, SystemName
from rules.models import Campaign, Origin
from rules.models.rulebook import on_offer


def foes_for(campaign: Campaign) -> Sequence[GamebookFoe | CrusadersFoe]:
    model: Any = GamebookFoe if campaign.is_gamebook else CrusadersFoe
    return on_offer(model.objects.all(), campaign.rulebook_id, campaign.era)


def encounters_for(campaign: Campaign) -> Sequence[GamebookEncounter | CrusadersEncounter]:
    """A group's referee is offered all that he has prepared, whatever the era of its foes."""
    if campaign.is_gamebook:
        rows = GamebookEncounter.objects.prefetch_related("members__foe", "bands", "specials")
        return on_offer(rows, campaign.rulebook_id, "")
    prepared = CrusadersEncounter.objects.prefetch_related("members__foe")
    return [
        encounter
        for encounter in on_offer(prepared, campaign.rulebook_id, "")
        if (encounter.origin == Origin.HOUSE and not campaign.is_solo)
        or all(is_in_era(member.foe.eras, campaign.era) for member in encounter.members.all())
    ]


def encounter_of(
    campaign: Campaign, foes: Sequence[Any], surprised: Side | None = None, system: str = ""
) -> engine.Encounter:
    """These foes together. In Alternative, a prepared encounter lends its bands for them."""
    engine.check_size(len(foes))
    name = engine.title_for([foe.name for foe in foes])
    if campaign.game == Game.CRUSADERS:
        return engine.CrusaderEncounter(name=name, foes=tuple(foes), surprised=surprised)
    is_alternative = (system or campaign.combat_system) == SystemName.ALTERNATIVE
    if is_alternative and (banded := bands_by_foes(encounters_for(campaign)).get(_key(foes))):
        return banded
    return engine.GamebookEncounter(name=name, foes=tuple(foes))


def bands_by_foes(rows: Sequence[Any]) -> dict[tuple[str, ...], engine.GamebookEncounter]:
    """Each set of foes that a prepared encounter has bands for. A whole one goes before a stage."""
    whole, partial = {}, {}
    for row in reversed(rows):
        # By the foes' own names, whatever the encounter calls them.
        own = [member.foe.spec() for member in row.members.all() for _ in range(member.count)]
        with suppress(RuleError):
            spec = row.spec()
            spec.check(SystemName.ALTERNATIVE)
            if spec.stages:
                whole[_key(own)] = replace(spec, system=SystemName.ALTERNATIVE)
            for stage in spec.stages:
                with suppress(RuleError):
                    later = spec.from_stage(stage.standing)
                    later.check(SystemName.ALTERNATIVE)
                    partial[_key([own[place] for place in stage.standing])] = later
    return partial | whole


def foes_without_bands(foes: Sequence[Any], encounters: Sequence[Any]) -> list[Any]:
    """The rows of the bestiary that, met alone, cannot be fought in Alternative (G20)."""
    banded = bands_by_foes(encounters)
    return [foe for foe in foes if _key([foe.spec()]) not in banded]


def why_unfightable(row: Any, preferred: str) -> str:
    """What a prepared encounter lacks for the system that it would be fought in, if anything."""
    try:
        spec = row.spec()
        spec.check(spec.system_for(SystemName(preferred)))
    except RuleError as error:
        return str(error)
    return ""


def _key(foes: Sequence[Any]) -> tuple[str, ...]:
    return tuple(sorted(map(repr, foes)))
