"""The foes and encounters that a campaign's characters can meet."""

from collections.abc import Sequence
from typing import Any

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from rules.engine import encounters as engine
from rules.engine.background import belongs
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
        or all(belongs(member.foe.eras, campaign.era) for member in encounter.members.all())
    ]


def encounter_of(
    campaign: Campaign, foes: Sequence[Any], surprised: Side | None = None, system: str = ""
) -> engine.Encounter:
    """These foes together. In Alternative, a prepared encounter of just them lends its bands."""
    engine.check_size(len(foes))
    name = engine.title_for([foe.name for foe in foes])
    if campaign.game == Game.CRUSADERS:
        return engine.CrusaderEncounter(name=name, foes=tuple(foes), surprised=surprised)
    if (system or campaign.combat_system) == SystemName.ALTERNATIVE:
        for row in encounters_for(campaign):
            # By the foes' own names, whatever the encounter calls them.
            own = [member.foe.spec() for member in row.members.all() for _ in range(member.count)]
            if sorted(own, key=repr) == sorted(foes, key=repr):
                spec = row.spec()
                if isinstance(spec, engine.GamebookEncounter) and spec.stages:
                    return spec
    return engine.GamebookEncounter(name=name, foes=tuple(foes))
