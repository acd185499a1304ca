"""What an adventure hands to a fight, and what it takes back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.progress import Result
from rules.engine.encounters import MAX_FOES, Encounter, GamebookEncounter
from rules.engine.errors import RuleError
from rules.engine.fight.allies import Ally
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import FightState
from rules.engine.fight.story_rules import StoryRules
from rules.engine.terms import SystemName

RESULTS = {
    Outcome.WON: Result.WON,
    Outcome.SPARED: Result.SPARED,
    Outcome.FLED: Result.SPARED,
    Outcome.ESCAPED: Result.ESCAPED,
    Outcome.STALEMATE: Result.UNFINISHED,
    Outcome.BROKEN_OFF: Result.UNFINISHED,
    Outcome.LOST: Result.DEFEATED,
    Outcome.SURRENDERED: Result.DEFEATED,
}


class Setup(NamedTuple):
    encounter: Encounter
    allies: tuple[Ally, ...]
    rules: StoryRules | None


def set_up(fight: steps.Fight, combats: Iterable[steps.Combat], usual: SystemName) -> Setup:
    """The fight under the `@combat` rules that came before it."""
    rules, allies, system = StoryRules(), list[Ally](), None
    for combat in combats:
        rules, system = rules.joined(combat.rules), combat.system or system
        allies += combat.allies
    encounter = fight.encounter
    if isinstance(encounter, GamebookEncounter):
        encounter = _in_system(encounter, system, usual)
    is_free = fight.is_optional and rules == StoryRules()
    return Setup(encounter, tuple(allies[:MAX_FOES]), None if is_free else rules)


def _in_system(
    encounter: GamebookEncounter, asked: SystemName | None, usual: SystemName
) -> GamebookEncounter:
    """The encounter in the system asked for, unless its foes lack that system's numbers."""
    own = replace(encounter, system=encounter.system or usual)
    wanted = replace(encounter, system=asked) if asked else own
    try:
        wanted.check(wanted.system_for(usual))
    except RuleError:
        return own
    return wanted


def result_of(state: FightState[Any], outcome: Outcome | None = None) -> Result:
    """How a fight that is over went. Foes are spared if any of them has come out of it alive."""
    outcome = outcome or state.outcome()
    assert outcome, "The fight is not over."
    is_any_alive = any(each.life for each in state.fighters if not each.on_party_side)
    return Result.SPARED if outcome == Outcome.WON and is_any_alive else RESULTS[outcome]
