"""One attack, from its roll to its damage (C4, C22-C27, C29)."""

from typing import TypeVar

from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.crusader import Attack
from rules.engine.derived import Derived, Part, number
from rules.engine.dice import Roll
from rules.engine.fight.events import Falls, Notice, Total
from rules.engine.fight.state import Play
from rules.engine.items import BARE_HANDS
from rules.engine.options import Criticals, Options
from rules.engine.systems.crusaders import conditions
from rules.engine.systems.crusaders.events import Attacks, Chases, Defends, Fumbles, Manner
from rules.engine.systems.crusaders.fighters import CrusaderFighter, Flight
from rules.engine.systems.crusaders.state import Blow, CrusadersState, Demand
from rules.engine.terms import Statistic

ATTACK = "attack"

S = TypeVar("S", bound=CrusadersState)


def roll_attack(
    play: Play[S],
    attacker: CrusaderFighter,
    target: CrusaderFighter,
    attack: Attack,
    dice: DieCode,
    manner: Manner,
) -> Blow | None:
    """Roll an attack. A fumble ends it there; anything else is a blow to be defended."""
    spent = (attack.ammunition,) if attack.shots is not None else ()
    wear = replace(attacker.wear_after_using(attack.key), spent=attacker.wear.spent + spent)
    # A power, or a counter with bare hands, leaves the bow in hand.
    stays = manner == Manner.POWER or (manner == Manner.COUNTER and attack.key == BARE_HANDS)
    play.update_fighter(attacker.id, weapon=attacker.weapon if stays else attack.key, wear=wear)
    proficiency = Derived().plus(Part("proficiency", attack.proficiency))
    total = _total(play, attacker, dice, ATTACK, proficiency)
    blow = Blow(attacker.id, target.id, attack, manner, total)
    aim(play, blow)
    if not _is_automatic_critical(play.state.options, total.roll, 1):
        return blow
    if attack.breakable:
        play.update_fighter(attacker.id, wear=replace(wear, broken=(*wear.broken, attack.key)))
    play.add_event(Fumbles(attacker.name, attack.name if attack.breakable else ""))
    _enter_close_combat(play, blow)
    return None


def aim(play: Play[S], blow: Blow) -> None:
    """Announce a blow to its target, whose armour then counts as used."""
    attacker, target = play.state.fighter(blow.attacker), play.state.fighter(blow.target)
    play.update_fighter(target.id, wear=target.wear_after_using(*target.worn))
    name, manner = blow.attack.name, blow.manner
    play.add_event(
        Attacks(attacker.name, attacker.on_party_side, target.name, name, manner, blow.total)
    )


def defend(play: Play[S], blow: Blow, defence: Statistic | None) -> bool:
    """Meet a blow with Armour Class and at most one active defence. Returns whether it hit."""
    state = play.state
    target = state.fighter(blow.target)
    total = Total(None, state.armour_with(target, defence))
    if defence:
        dice = state.defence_dice(blow, defence)
        total = _total(play, target, dice, defence.label, total.bonus)
    hit = play.contest(blow.total, total)
    surprised = state.surprised(target)
    play.add_event(
        Defends(target.name, target.on_party_side, defence, total, blow.total.value, hit, surprised)
    )
    _enter_close_combat(play, blow)
    if defence == Statistic.RUN:
        play.update_fighter(target.id, loses_attack=True)
    if hit:
        play.run_damage_step(_wound, blow)
        _after_hit(play, blow, target)
    elif defence == Statistic.RUN and not target.flight:
        _break_away(play, target)
    elif defence == Statistic.PARRY:
        _counter(play, blow)
    return hit


def chase(play: Play[S], chaser: CrusaderFighter, runner: CrusaderFighter) -> None:
    """Roll Run/Flee for both. A higher roll brings the runner back into close combat (C26)."""
    total, against = (
        _total(play, fighter, fighter.defences[Statistic.RUN], "Run/Flee", Derived())
        for fighter in (chaser, runner)
    )
    caught = play.contest(total, against)
    play.add_event(Chases(chaser.name, runner.name, total, against, caught))
    if caught:
        play.update_fighter(runner.id, flight=None, engaged=frozenset({chaser.id}))
        play.update_fighter(chaser.id, engaged=chaser.engaged | {runner.id})


def _after_hit(play: Play[S], blow: Blow, before: CrusaderFighter) -> None:
    """End the target's sleep, and apply whatever the attack carries (C37, C38)."""
    conditions.after_wound(play, before)
    conditions.wake(play, before.id)
    attack = blow.attack
    if not (attack.condition and play.state.fighter(before.id).standing):
        return
    if attack.counter:
        waiting = Demand(
            target=before.id,
            cause=attack.name,
            counter=attack.counter,
            attacker=blow.attacker,
            condition=attack.condition,
        )
        conditions.demand(play, waiting)
    else:
        conditions.give(play, before.id, attack.condition)


def _enter_close_combat(play: Play[S], blow: Blow) -> None:
    """After a close attack, put the two in close combat, expecting each other's blows (C23)."""
    if blow.attack.close:
        for one, other in ((blow.attacker, blow.target), (blow.target, blow.attacker)):
            fighter = play.state.fighter(one)
            play.update_fighter(
                one, traded=fighter.traded | {other}, engaged=fighter.engaged | {other}
            )


def _break_away(play: Play[S], runner: CrusaderFighter) -> None:
    for fighter in play.state.fighters:
        play.update_fighter(fighter.id, engaged=fighter.engaged - {runner.id})
    play.update_fighter(runner.id, flight=Flight.CLEAR, engaged=frozenset())
    play.add_event(Notice("gets_clear", runner.name))


def _counter(play: Play[S], parried: Blow) -> None:
    """Make the free counter-attack at −1D that a successful parry earns (C25)."""
    fighter, attacker = play.state.fighter(parried.target), play.state.fighter(parried.attacker)
    attack = fighter.counter
    if attack is None:
        return
    if blow := roll_attack(
        play, fighter, attacker, attack, attack.roll.plus_dice(-1), Manner.COUNTER
    ):
        defend(play, blow, next(iter(play.state.defences(blow)), None))


def _wound(play: Play[S], blow: Blow) -> None:
    options = play.state.options
    attacker, target = play.state.fighter(blow.attacker), play.state.fighter(blow.target)
    if blow.attack.on_all and blow.manner != Manner.COUNTER:
        rolls = [conditions.shared_damage(play, attacker, blow.attack.damage)]
    else:
        rolls = [play.roll(attacker, blow.attack.damage, "damage")]
    damage = number(blow.attack.name, rolls[0].total).plus(*blow.attack.damage_bonus.parts)
    if blow.manner == Manner.CHARGE:
        rolls.append(play.roll(attacker, attacker.defences[Statistic.RUN], "charge"))
        damage = damage.plus(Part("Charge", rolls[-1].total))
    damage = damage.at_least(0)
    if _is_automatic_critical(options, blow.total.roll, 6):
        damage = damage.plus(Part("Critical attack, doubled", damage.value))
    if blow.attack.iron:
        for harm in target.iron_harm:
            if harm.dice:
                rolls.append(play.roll(attacker, harm, "damage from iron"))
            damage = damage.plus(Part("Iron", rolls[-1].total if harm.dice else harm.pips))
    if _is_automatic_critical(options, rolls[0], 6):
        damage = damage.plus(Part("Critical damage", max(0, target.life - damage.value)))
    play.wound(target.id, damage, attacker.name, rolls)
    if any(_is_critical(options, roll) for roll in rolls):
        play.add_event(Notice("critical_damage", attacker.name))
    if not play.state.fighter(target.id).life:
        play.add_event(Falls(target.name, target.on_party_side, dead=options.defeat_is_death))


def _total(
    play: Play[S], fighter: CrusaderFighter, dice: DieCode, what: str, bonus: Derived
) -> Total:
    roll = play.roll(fighter, dice, what)
    return Total(roll, bonus.plus(*fighter.modifiers.parts), _is_critical(play.state.options, roll))


def _is_critical(options: Options, roll: Roll) -> bool:
    """Whether the log marks this roll (C4)."""
    if options.criticals == Criticals.FLAGGED:
        return roll.shows_only(1) or roll.shows_only(6)
    return _is_automatic_critical(options, roll, 1) or _is_automatic_critical(options, roll, 6)


def _is_automatic_critical(options: Options, roll: Roll | None, face: int) -> bool:
    """Whether the roll is an automatic critical: two or more dice, all showing `face` (C4)."""
    if options.criticals != Criticals.AUTOMATIC or roll is None:
        return False
    return roll.code.dice > 1 and roll.shows_only(face)
