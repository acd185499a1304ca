"""What a C&K fighter may choose, and what they do when nobody chooses for them (C21)."""

from rules.engine.crusader import Attack
from rules.engine.fight.choices import (
    Action,
    Choice,
    DefenceHabit,
    FurtherHabit,
    Offer,
    Pick,
    Prompt,
    Question,
    Tactics,
)
from rules.engine.fight.state import usual_target
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import Blow, CrusadersState, after_penalty
from rules.engine.terms import Statistic
from rules.engine.words import counted

DEFENCE_OF = {
    Action.DODGE: Statistic.DODGE,
    Action.PARRY: Statistic.PARRY,
    Action.FLEE: Statistic.RUN,
}


def defence_prompt(state: CrusadersState, blow: Blow) -> Prompt:
    counters = _counter_hint(state.fighter(blow.target))
    stakes = {Action.DODGE: "", Action.PARRY: counters, Action.FLEE: "; lose your attack"}
    offers = []
    for action, defence in DEFENCE_OF.items():
        if barred := state.defence_barred(blow, defence):
            offers.append(Offer(action, barred=barred))
            continue
        armour = state.armour_with(state.fighter(blow.target), defence).value
        dice = f"{state.defence_dice(blow, defence)}" + (f" + {armour}" if armour else "")
        offers.append(Offer(action, dice + stakes[action]))
    return Prompt(
        actor=blow.target,
        question=Question.DEFENCE,
        offers=tuple(offers),
        opponent=state.fighter(blow.attacker).name,
        threat=blow.total.value,
    )


def _counter_hint(fighter: CrusaderFighter) -> str:
    """Whether a parry would earn a counter, and if not, why (C25, C26, C28)."""
    if attack := fighter.counter:
        return "; may counter" if attack == fighter.in_hand else "; may counter bare-handed"
    return "; no counter after fleeing" if fighter.loses_attack else "; a counter needs 2D"


def turn_prompt(state: CrusadersState, fighter: CrusaderFighter) -> Prompt:
    foes = state.standing(fighter.side.other)
    can_attack = any(state.within_reach(fighter, attack) for attack in fighter.usable)
    offers = [
        Offer(Action.ATTACK, barred="" if can_attack else "Nobody is within reach."),
        Offer(Action.CHARGE, "−1D to hit; adds Run/Flee to damage", _charge_barred(state, fighter)),
    ]
    if state.chase_targets(fighter):
        offers.append(Offer(Action.CHASE, "Run/Flee against Run/Flee"))
    return Prompt(
        actor=fighter.id,
        question=Question.TURN,
        offers=(*offers, Offer(Action.HOLD)),
        targets=tuple(Pick(foe.id, foe.name) for foe in foes),
        target=usual_target(fighter, foes, state.standing(fighter.side)).id,
        weapons=tuple(_weapon_pick(fighter, attack) for attack in fighter.attacks),
        weapon=fighter.in_hand.key if fighter.in_hand else "",
    )


def further_prompt(state: CrusadersState, fighter: CrusaderFighter) -> Prompt | None:
    """A further attack with the same weapon, if one can be made (C28)."""
    attack = fighter.in_hand
    if attack is None or attack.key != fighter.weapon:
        return None
    dice, foes = after_penalty(attack, state.attacks_made), state.within_reach(fighter, attack)
    if not (dice and foes):
        return None
    return Prompt(
        actor=fighter.id,
        question=Question.FURTHER,
        offers=(Offer(Action.ATTACK, f"{dice}, at −{state.attacks_made}D"), Offer(Action.HOLD)),
        targets=tuple(Pick(foe.id, foe.name) for foe in foes),
        target=usual_target(fighter, foes, state.standing(fighter.side)).id,
        weapon=attack.key,
    )


def usual_choice(state: CrusadersState, prompt: Prompt, tactics: Tactics) -> Choice:
    fighter = state.fighter(prompt.actor)
    if prompt.question == Question.DEFENCE:
        return Choice(fighter.id, _usual_defence(fighter, prompt.actions, tactics.defence))
    if prompt.question == Question.FURTHER:
        stops = tactics.further == FurtherHabit.NEVER
        return Choice(fighter.id, Action.HOLD if stops else Action.ATTACK)
    return _usual_turn(state, fighter, state.fighter(prompt.target))


def _usual_turn(state: CrusadersState, fighter: CrusaderFighter, target: CrusaderFighter) -> Choice:
    """Shoot at a fleeing target if possible, else chase them, else attack someone within reach."""
    if target.flight:
        if missile := next((attack for attack in fighter.usable if not attack.close), None):
            return Choice(fighter.id, Action.ATTACK, target.id, missile.key)
        if target in state.chase_targets(fighter):
            return Choice(fighter.id, Action.CHASE, target.id)
    foes = state.within_reach(fighter, fighter.in_hand) if fighter.in_hand else []
    if not foes:
        return Choice(fighter.id, Action.HOLD)
    target = usual_target(fighter, foes, state.standing(fighter.side))
    return Choice(fighter.id, Action.ATTACK, target.id)


def _usual_defence(fighter: CrusaderFighter, actions: list[Action], habit: DefenceHabit) -> Action:
    if habit == DefenceHabit.FLEE and Action.FLEE in actions and not fighter.flight:
        return Action.FLEE
    if Action.PARRY in actions and Action.DODGE in actions:
        parry, dodge = (fighter.defences[key].in_pips for key in (Statistic.PARRY, Statistic.DODGE))
        prefers = habit == DefenceHabit.PARRY or (habit != DefenceHabit.DODGE and parry >= dodge)
        return Action.PARRY if prefers else Action.DODGE
    return actions[0]


def _charge_barred(state: CrusadersState, fighter: CrusaderFighter) -> str:
    """Why the fighter cannot charge; blank if they can (C27)."""
    if state.in_close_combat(fighter):
        return "You are already in close combat."
    if Statistic.RUN not in fighter.defences:
        return f"{fighter.name} has no Run/Flee."
    if not any(attack.close and after_penalty(attack, 1) for attack in fighter.usable):
        return "A charge costs 1D, and needs 1D left to roll."
    return ""


def _weapon_pick(fighter: CrusaderFighter, attack: Attack) -> Pick:
    hint = f"{attack.to_hit}, damage {attack.final_damage}"
    if (shots := fighter.shots_left(attack)) is not None:
        hint += f", {counted(shots, 'shot')}"
    return Pick(attack.key, attack.name, hint, fighter.fault(attack))
