"""Which powers a foe can use, on whom, and which it would (C35)."""

from rules.engine.abilities import Ability
from rules.engine.fight.choices import Action, Choice, Pick, Use
from rules.engine.fight.state import usual_target
from rules.engine.names import same_name
from rules.engine.systems.crusaders.fighters import CrusaderFighter, attack_from
from rules.engine.systems.crusaders.state import CrusadersState
from rules.engine.words import counted

PREFIX = "power"


def uses_of(state: CrusadersState, fighter: CrusaderFighter) -> list[Use]:
    uses = []
    for place, power in enumerate(fighter.abilities.powers):
        targets = () if power.on_all else targets_of(state, fighter, power)
        picks = tuple(Pick(target.id, target.name) for target in targets)
        hint = power.in_words.removeprefix(f"{power.title}: ")
        uses.append(
            Use(f"{PREFIX}{place}", power.name, hint, _barred(state, fighter, place), picks)
        )
    return uses


def usual_power(state: CrusadersState, fighter: CrusaderFighter) -> Choice | None:
    """The use of the first power that is ready and could change something."""
    for place, power in enumerate(fighter.abilities.powers):
        if _barred(state, fighter, place):
            continue
        targets = [each for each in targets_of(state, fighter, power) if _changes(power, each)]
        if targets:
            target = usual_target(fighter, targets, state.companions(fighter), as_foe=True)
            return Choice(fighter.id, Action.USE, target.id, use=f"{PREFIX}{place}")
    return None


def targets_of(
    state: CrusadersState, fighter: CrusaderFighter, power: Ability
) -> list[CrusaderFighter]:
    if power.roll:
        return state.within_reach(fighter, attack_from(power, PREFIX))
    return state.opponents(fighter)


def _barred(state: CrusadersState, fighter: CrusaderFighter, place: int) -> str:
    power, wait = fighter.abilities.powers[place], state.rounds_until_ready(fighter, place)
    if wait is None:
        return "it is spent."
    if wait:
        return f"it is ready in {counted(wait, 'round')}."
    if power.roll and (fault := fighter.fault(attack_from(power, PREFIX))):
        return fault
    return "" if targets_of(state, fighter, power) else "nobody is within reach."


def _changes(power: Ability, target: CrusaderFighter) -> bool:
    name = power.condition.name if power.condition else ""
    return bool(power.damage) or not any(same_name(held.name, name) for held in target.timed)
