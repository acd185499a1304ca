"""Takes a C&K fight on to its next prompt, through whatever needs no choice."""

from typing import TypeVar

from msgspec.structs import replace

from rules.engine.abilities import State
from rules.engine.codes import DieCode
from rules.engine.crusader import Attack
from rules.engine.fight.events import Notice, Outcome
from rules.engine.fight.state import Play
from rules.engine.systems.crusaders import blows, conditions, prompts, turns
from rules.engine.systems.crusaders.events import Manner
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import Blow, CrusadersState
from rules.engine.terms import Statistic

S = TypeVar("S", bound=CrusadersState)


def carry_on(play: Play[S]) -> None:
    """Settle counter-rolls, then blows, then the turn, and stop where someone has to choose."""
    while not (state := play.state).outcome():
        if state.demands:
            if conditions.is_due(state, state.demands[0]):
                return
            play.set(demands=state.demands[1:])
        elif state.blow:
            if _can_land(state, state.blow) and _has_defence(state, state.blow):
                return
            meet_blow(play, None)
        elif state.blows_to_come:
            blow, *later = state.blows_to_come
            play.set(blows_to_come=tuple(later))
            if _can_land(state, blow):
                blows.aim(play, blow)
                play.set(blow=blow)
        else:
            play.set(turn_is_over=False, shared_damage=None)
            if not state.turn_is_over and _can_act(state):
                return
            _next_turn(play)
    play.set(actor="", attacks_made=0, blow=None, turn_is_over=False)
    play.set(demands=(), blows_to_come=(), shared_damage=None)


def strike(
    play: Play[S],
    fighter: CrusaderFighter,
    target: CrusaderFighter,
    attack: Attack,
    dice: DieCode,
    manner: Manner,
) -> None:
    """Roll an attack. One on all is rolled once, and met by each opponent in turn (C36)."""
    first, *others = play.state.within_reach(fighter, attack) if attack.on_all else [target]
    blow = blows.roll_attack(play, fighter, first, attack, dice, manner)
    to_come = tuple(replace(blow, target=each.id) for each in others) if blow else ()
    play.set(blow=blow, blows_to_come=to_come)


def meet_blow(play: Play[S], defence: Statistic | None) -> None:
    """Settle the waiting blow. Only a plain hit on one target can be followed up (C28, C36)."""
    blow = play.state.blow
    assert blow
    play.set(blow=None)
    hit = _can_land(play.state, blow) and blows.defend(play, blow, defence)
    play.set(turn_is_over=not hit or blow.attack.on_all or blow.manner == Manner.POWER)


def _can_land(state: CrusadersState, blow: Blow) -> bool:
    return state.fighter(blow.attacker).standing and state.fighter(blow.target).standing


def _has_defence(state: CrusadersState, blow: Blow) -> bool:
    """Whether the target has a defence to choose.

    A foe never flees of its own accord, so Run/Flee alone gives it nothing to choose (C21).
    """
    may_flee = state.fighter(blow.target).is_own_master
    return any(may_flee or defence != Statistic.RUN for defence in state.defences(blow))


def _can_act(state: CrusadersState) -> bool:
    """Whether the actor can take their turn, or make a further attack in it."""
    actor = state.fighter(state.actor) if state.actor else None
    if actor is None or not actor.standing or actor.is_held:
        return False
    return not state.attacks_made or prompts.further_prompt(state, actor) is not None


def _next_turn(play: Play[S]) -> None:
    """End the present turn. If no counter-roll follows from that, begin the next."""
    if actor := play.state.actor:
        conditions.end_turn(play, play.state.fighter(actor))
        play.set(actor="")
    if play.state.demands:
        return
    if _nobody_will_wake(play.state):
        play.set(ending=Outcome.STALEMATE)
    elif fighter := turns.next_fighter(play):
        conditions.start_turn(play, fighter)
        fighter = play.state.fighter(fighter.id)
        if fighter.standing and turns.loses_turn(play, fighter):
            play.set(turn_is_over=True)
        elif fighter.standing and (held := fighter.condition(State.STUNNED, State.ASLEEP)):
            play.add_event(Notice("held", fighter.name, other=held.name))


def _nobody_will_wake(state: CrusadersState) -> bool:
    """Whether everyone who stands is stunned or asleep for the whole fight."""
    return all(
        any(held.is_state(State.STUNNED, State.ASLEEP) and not held.turns for held in each.timed)
        for each in state.fighters
        if each.standing
    )
