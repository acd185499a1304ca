"""Conditions, the counter-rolls that bring or end them, and yielding (C37, C38, C41)."""

from typing import TypeVar

from msgspec.structs import replace

from rules.engine.abilities import Condition, State
from rules.engine.checks import DIFFICULTIES
from rules.engine.codes import DieCode
from rules.engine.derived import Derived, number
from rules.engine.dice import Roll
from rules.engine.fight.events import Falls, Notice, Total, beats
from rules.engine.fight.state import Play
from rules.engine.names import same_name
from rules.engine.systems.crusaders.events import GainsCondition, Resists
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import CrusadersState, Demand

MORALE = DIFFICULTIES["Moderate"]
S = TypeVar("S", bound=CrusadersState)


def give(play: Play[S], fighter_id: str, condition: Condition) -> None:
    """Give a condition. Taking one again only renews it."""
    fighter = play.state.fighter(fighter_id)
    others = [held for held in fighter.timed if not same_name(held.name, condition.name)]
    is_kept = any(held.kept for held in fighter.timed if held not in others)
    play.update_fighter(fighter_id, timed=(*others, replace(condition, kept=is_kept)))
    if condition.is_state(State.CHARMED):
        play.update_fighter(fighter_id, flight=None)
    play.add_event(GainsCondition(fighter.name, str(condition), condition.turns))


def lift(play: Play[S], fighter_id: str, condition: Condition | None) -> None:
    fighter = play.state.fighter(fighter_id)
    if condition:
        play.update_fighter(fighter_id, timed=tuple(c for c in fighter.timed if c != condition))
        play.add_event(Notice("lifted", fighter.name, other=condition.name))


def wake(play: Play[S], fighter_id: str) -> None:
    lift(play, fighter_id, play.state.fighter(fighter_id).condition(State.ASLEEP))


def start_turn(play: Play[S], fighter: CrusaderFighter) -> None:
    """Regain Hit Points, then lose them to poison."""
    play.heal(fighter.id, fighter.abilities.regains)
    if poison := fighter.condition(State.POISONED):
        play.add_event(Notice("poison", fighter.name))
        hurt(play, fighter.id, number("Poison", poison.points))


def end_turn(play: Play[S], fighter: CrusaderFighter) -> None:
    """Count the fighter's conditions down. One who is still charmed may then resist again."""
    if not (fighter.timed and fighter.standing):
        return
    counted = [
        replace(each, turns=each.turns - 1) if each.turns else each for each in fighter.timed
    ]
    play.update_fighter(fighter.id, timed=tuple(counted))
    for condition in counted:
        if condition.turns == 0:
            lift(play, fighter.id, condition)
    _resist_charm_again(play, play.state.fighter(fighter.id))


def hurt(play: Play[S], victim_id: str, damage: Derived, attacker: str = "", *rolls: Roll) -> None:
    """Wound a fighter by anything but a blow."""
    before = play.state.fighter(victim_id)
    play.wound(victim_id, damage, attacker, rolls)
    if not play.state.fighter(victim_id).life:
        play.add_event(Falls(before.name, before.on_party_side, play.state.options.defeat_is_death))
    after_wound(play, before)


def after_wound(play: Play[S], before: CrusaderFighter) -> None:
    """What follows if a fighter has less life than `before`: a roll against charm, or of morale."""
    fighter = play.state.fighter(before.id)
    if fighter.life >= before.life:
        return
    if not fighter.life:
        play.update_fighter(fighter.id, timed=tuple(each for each in fighter.timed if each.kept))
        return
    _resist_charm_again(play, fighter)
    may_yield = not (fighter.on_party_side or fighter.abilities.never_yields)
    is_tested = play.state.options.morale and may_yield and not fighter.morale_tested
    if is_tested and fighter.health == "failing":
        play.update_fighter(fighter.id, morale_tested=True)
        if not _resists(play, fighter, "the urge to yield", fighter.perception, MORALE):
            give_up(play, fighter)


def give_up(play: Play[S], foe: CrusaderFighter) -> None:
    play.update_fighter(foe.id, gone=True, yielded=True, timed=())
    play.add_event(Notice("yields", foe.name))


def demand(play: Play[S], *demands: Demand) -> None:
    play.set(demands=(*play.state.demands, *demands))


def is_due(state: CrusadersState, waiting: Demand) -> bool:
    """Whether a counter-roll still has a point."""
    target = state.fighter(waiting.target)
    return target.standing and bool(waiting.attacker or target.is_charmed)


def make_counter_roll(play: Play[S]) -> None:
    """Make the first waiting counter-roll, and apply what comes of it."""
    waiting, *later = play.state.demands
    play.set(demands=tuple(later))
    target, counter = play.state.fighter(waiting.target), waiting.counter
    rating = target.counter_roll(counter.kind)
    if _resists(play, target, waiting.cause, rating, counter.difficulty):
        if not waiting.attacker:
            lift(play, target.id, target.condition(State.CHARMED))
        return
    if waiting.damage:
        attacker = play.state.fighter(waiting.attacker)
        roll = shared_damage(play, attacker, waiting.damage)
        wake(play, target.id)
        hurt(play, target.id, number(waiting.cause, roll.total), attacker.name, roll)
    if waiting.condition and play.state.fighter(target.id).standing:
        give(play, target.id, waiting.condition)


def shared_damage(play: Play[S], attacker: CrusaderFighter, damage: DieCode) -> Roll:
    """The damage of an attack or a power, rolled once for all whom it hurts (C36)."""
    roll = play.state.shared_damage or play.roll(attacker, damage, "damage")
    play.set(shared_damage=roll)
    return roll


def counter_total(play: Play[S], fighter: CrusaderFighter, rating: Derived) -> Total:
    roll = play.roll(fighter, rating.code, "counter-roll")
    return Total(roll, Derived().plus(fighter.modifier_part))


def _resists(
    play: Play[S], fighter: CrusaderFighter, cause: str, rating: Derived, difficulty: int
) -> bool:
    total = counter_total(play, fighter, rating)
    resisted = beats(total.value, difficulty)
    play.add_event(
        Resists(fighter.name, fighter.on_party_side, cause, rating, total, difficulty, resisted)
    )
    return resisted


def _resist_charm_again(play: Play[S], fighter: CrusaderFighter) -> None:
    if (charm := fighter.condition(State.CHARMED)) and charm.repeat:
        demand(play, Demand(target=fighter.id, cause="the charm", counter=charm.repeat))
