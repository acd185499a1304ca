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
from rules.engine.systems.crusaders import aids, powers
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import Blow, CrusadersState, Demand, after_penalty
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


def counter_roll_prompt(state: CrusadersState, waiting: Demand) -> Prompt:
    rating = state.fighter(waiting.target).counter_roll(waiting.counter.kind)
    terms = ", ".join(f"{label} {amount}" for label, amount in rating.terms)
    return Prompt(
        actor=waiting.target,
        question=Question.COUNTER_ROLL,
        offers=(Offer(Action.RESIST, f"{rating}: {terms}" if rating.parts[1:] else terms),),
        opponent=waiting.cause,
        threat=waiting.counter.difficulty,
    )


def _counter_hint(fighter: CrusaderFighter) -> str:
    """Whether a parry would earn a counter, and if not, why (C25, C26, C28)."""
    if attack := fighter.counter:
        return "; may counter" if attack == fighter.in_hand else "; may counter bare-handed"
    return "; no counter after fleeing" if fighter.loses_attack else "; a counter needs 2D"


def turn_prompt(state: CrusadersState, fighter: CrusaderFighter) -> Prompt:
    foes = state.opponents(fighter)
    can_attack = any(state.within_reach(fighter, attack) for attack in fighter.usable)
    offers = [
        Offer(Action.ATTACK, barred="" if can_attack else _why_no_attack(fighter)),
        Offer(Action.CHARGE, "−1D to hit; adds Run/Flee to damage", _charge_barred(state, fighter)),
    ]
    if state.chase_targets(fighter):
        offers.append(Offer(Action.CHASE, "Run/Flee against Run/Flee"))
    return Prompt(
        actor=fighter.id,
        question=Question.TURN,
        offers=(*offers, Offer(Action.HOLD)),
        targets=tuple(Pick(foe.id, foe.name) for foe in foes),
        target=_usual_target(state, fighter, foes).id,
        weapons=tuple(_weapon_pick(fighter, attack) for attack in fighter.attacks),
        weapon=fighter.in_hand.key if fighter.in_hand else "",
        uses=tuple(
            aids.uses_of(state, fighter)
            if fighter.is_own_master
            else powers.uses_of(state, fighter)
        ),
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
        target=_usual_target(state, fighter, foes).id,
        weapon=attack.key,
    )


def usual_choice(state: CrusadersState, prompt: Prompt, tactics: Tactics) -> Choice:
    fighter = state.fighter(prompt.actor)
    if prompt.question == Question.COUNTER_ROLL:
        return Choice(fighter.id, Action.RESIST)
    if prompt.question == Question.DEFENCE:
        return Choice(fighter.id, _usual_defence(fighter, prompt.actions, tactics.defence))
    if prompt.question == Question.FURTHER:
        stops = tactics.further == FurtherHabit.NEVER
        return Choice(fighter.id, Action.HOLD if stops else Action.ATTACK)
    power = powers.usual_power(state, fighter)
    return power or _usual_turn(state, fighter, state.fighter(prompt.target))


def _usual_target(
    state: CrusadersState, fighter: CrusaderFighter, candidates: list[CrusaderFighter]
) -> CrusaderFighter:
    """The usual target (C21). A charmed companion is one only if there is nobody else."""
    foes = [each for each in candidates if each.side != fighter.fights_for] or candidates
    return usual_target(fighter, foes, state.companions(fighter), as_foe=not fighter.is_own_master)


def _why_no_attack(fighter: CrusaderFighter) -> str:
    return (
        "Too afraid to attack."
        if fighter.timed and not fighter.usable
        else "Nobody is within reach."
    )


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
    target = _usual_target(state, fighter, foes)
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
    hint = f"{fighter.as_rolled(attack).to_hit}, damage {attack.final_damage}"
    if (shots := fighter.shots_left(attack)) is not None:
        hint += f", {counted(shots, 'shot')}"
    return Pick(attack.key, attack.name, hint, fighter.fault(attack))
