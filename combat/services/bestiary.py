"""The foes and encounters that a campaign's characters can meet."""

from collections.abc import Sequence
from typing import Any

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from combat.services.bands import bands_by_foes, key_of_foes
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
    if is_alternative and (
        banded := bands_by_foes(encounters_for(campaign)).get(key_of_foes(foes))
    ):
        return banded
    return engine.GamebookEncounter(name=name, foes=tuple(foes))


def why_unfightable(row: Any, preferred: str) -> str:
    """What a prepared encounter lacks for the system that it would be fought in, if anything."""
    try:
        spec = row.spec()
        spec.check(spec.system_for(SystemName(preferred)))
    except RuleError as error:
        return str(error)
    return ""
