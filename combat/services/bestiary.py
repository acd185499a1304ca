"""The foes and encounters that a campaign's characters can meet."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from combat.services.games import bestiary_of
from rules.engine import encounters as engine
from rules.engine.errors import RuleError
from rules.engine.fight.fighter import Side
from rules.engine.names import matches_search
from rules.engine.terms import SystemName
from rules.models import Campaign
from rules.models.rulebook import on_offer

MOST_LISTED = 100


def shortlist(rows: Sequence[Any], search: str) -> list[Any]:
    """The first of the foes or encounters whose names match a search."""
    found = (row for row in rows if not search or matches_search(row.name, search))
    return list(islice(found, MOST_LISTED))


def foes_for(campaign: Campaign) -> Sequence[GamebookFoe | CrusadersFoe]:
    model: Any = bestiary_of(campaign.game).FOE_MODEL
    return on_offer(model.objects.all(), campaign.rulebook_id, campaign.era)


def allies_for(campaign: Campaign, keys: Sequence[str]) -> list[GamebookFoe | CrusadersFoe]:
    """The bestiary's rows with these ids, as often as each is named. Unknown ids are left out."""
    rows = {str(row.pk): row for row in foes_for(campaign)} if keys else {}
    return [rows[key] for key in keys[: engine.MAX_FOES] if key in rows]


def encounters_for(campaign: Campaign) -> Sequence[GamebookEncounter | CrusadersEncounter]:
    return bestiary_of(campaign.game).encounters(campaign)


def encounter_of(
    campaign: Campaign, foes: Sequence[Any], surprised: Side | None = None, system: str = ""
) -> engine.Encounter:
    """Make an encounter of these foes, for the given system or else the campaign's."""
    engine.check_size(len(foes))
    bestiary = bestiary_of(campaign.game)
    return bestiary.group(campaign, foes, surprised, system or campaign.fight_system)


def why_unfightable(row: Any, preferred: str) -> str:
    """What a prepared encounter lacks for the system that it would be fought in, if anything."""
    try:
        spec = row.spec()
        spec.check(spec.system_for(SystemName(preferred)))
    except RuleError as error:
        return str(error)
    return ""
