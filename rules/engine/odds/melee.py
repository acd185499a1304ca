"""Plays C&K fights by the thousand.

A party has too many situations to list. But an attack concerns only two fighters, so each pair's
exchanges come from the rules once, as duels. This file adds only whose turn it is (C21, C23).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.engine.fight.driver import QUIET_ROUNDS
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import Side, usual_target
from rules.engine.odds.branching import Budget
from rules.engine.odds.chain import Situation, Sprint, downfall, sampler_of
from rules.engine.odds.crusaders import DuelChain, opens_round, plain_warrior
from rules.engine.options import Options
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.systems.crusaders.fighters import Alertness, Warrior

WORK_OF_AN_EXCHANGE = 3_000_000

Kit = bytes
"""A fighter with no name, place or history, encoded so that it is quick to look up."""


class Exchange(NamedTuple):
    attacker_loses: int
    target_loses: int
    attacker: Kit
    target: Kit
    traded: bool
    goes_on: bool
    shot: str
    """The ammunition that was spent."""


@dataclass(slots=True, eq=False)
class Runner:
    id: str
    is_hero: bool
    life: int
    kit: Kit
    target: str
    traded: frozenset[str]
    surprised: bool
    shots: dict[str, int]


class MeleeChain(DuelChain):
    def sprint(self, situation: Situation) -> Sprint | None:
        """A blow in the air, a flight and a choice are left to the rules themselves."""
        state: Any = situation.state
        unsettled = any(f.standing and (f.flight or f.loses_attack) for f in state.fighters)
        if unsettled or state.blow or situation.choice or not state.actor:
            return None
        return Melee(state).play_out


class Melee:
    def __init__(self, state: CrusadersFight) -> None:
        self.state = state
        self.options = _encoded(replace(state.options, initiative_each_round=False))
        self.fighters = [
            (
                place,
                fighter,
                _kit(fighter),
                _shots(fighter),
                fighter.alertness == Alertness.SURPRISED,
            )
            for place, fighter in enumerate(state.fighters)
            if fighter.standing
        ]

    def play_out(self, lives: list[int], random: Random) -> tuple[Outcome, int]:
        runners = {
            place: Runner(
                f.id, f.is_hero, lives[place], kit, f.target, f.traded, caught, dict(shots)
            )
            for place, f, kit, shots, caught in self.fighters
        }
        result = self._fight(list(runners.values()), random)
        for place, runner in runners.items():
            lives[place] = max(0, runner.life)
        return result

    def _fight(self, runners: list[Runner], random: Random) -> tuple[Outcome, int]:
        state = self.state
        heroes, foes = (
            [each for each in runners if each.is_hero == hero] for hero in (True, False)
        )
        own, other = (heroes, foes) if state.turn == Side.HEROES else (foes, heroes)
        waiting = [each for each in own if each.id == state.actor or each.id not in state.acted]
        made, ends_round = state.attacks_made, state.turn != state.first
        rounds = last_wound = int(opens_round(state))
        while rounds - last_wound < QUIET_ROUNDS:
            for runner in waiting:
                if self._take_turn(runner, own, other, made, random):
                    last_wound = rounds
                if not (heroes and foes):
                    return Outcome.WON if heroes else downfall(state), rounds
                made = 0
            for runner in other:
                runner.surprised = False
            if not (ends_round and state.options.initiative_each_round and random.random() < 0.5):
                own, other = other, own
            rounds, ends_round, waiting = rounds + ends_round, not ends_round, own[:]
        return Outcome.STALEMATE, last_wound

    def _take_turn(
        self, runner: Any, own: list[Any], other: list[Any], made: int, random: Random
    ) -> bool:
        """Those who fall leave their list. Returns whether anyone was hurt."""
        hurt, target = False, None
        while other:
            if target is None:
                target = _target_of(runner, own, other)
            traded = runner.id in target.traded
            draw = _exchanges(runner.kit, target.kit, traded, target.surprised, made, self.options)
            own_loss, loss, runner.kit, target.kit, trades, goes_on, shot = draw(random)
            if trades and not traded:
                runner.traded, target.traded = (
                    runner.traded | {target.id},
                    target.traded | {runner.id},
                )
            if shot and _runs_out(runner, shot):
                goes_on = False
            if loss or own_loss:
                hurt, runner.life, target.life = True, runner.life - own_loss, target.life - loss
                if runner.life <= 0:
                    own.remove(runner)
                if target.life <= 0:
                    other.remove(target)
                    target = None
            if not goes_on:
                break
            made += 1
        return hurt


def _target_of(runner: Any, own: list[Any], other: list[Any]) -> Any:
    target = usual_target(runner, other, own)
    runner.target = target.id
    return target


def _runs_out(runner: Runner, ammunition: str) -> bool:
    runner.shots[ammunition] -= 1
    if not runner.shots[ammunition]:
        runner.kit = _emptied(runner.kit, ammunition)
    return not runner.shots[ammunition]


@lru_cache(maxsize=2048)
def _exchanges(
    attacker: Kit, target: Kit, traded: bool, surprised: bool, made: int, options: bytes
) -> Callable[[Random], Exchange]:
    one, other = _warrior(attacker), _warrior(target)
    one = replace(one, id="one", traded=frozenset(["other"] * traded))
    other = replace(other, id="other", traded=frozenset(["one"] * traded))
    state = CrusadersFight(
        fighters=(one, replace(other, alertness=Alertness.SURPRISED) if surprised else other),
        options=msgspec.msgpack.decode(options, type=Options),
        round=1,
        first=one.side,
        turn=one.side,
        acted=frozenset([one.id]),
        actor=one.id,
        attacks_made=made,
    )
    tally: dict[Exchange, float] = {}
    for way in DuelChain(state, Budget(WORK_OF_AN_EXCHANGE)).start().ways:
        after: Any = way.then.state
        one, other = after.fighters
        rest = (_kit(one), _kit(other), one.id in other.traded, after.attacks_made > made)
        for (own_loss, loss), chance in way.harm or (((0, 0), 1.0),):
            exchange = Exchange(own_loss, loss, *rest, "".join(one.wear.spent))
            tally[exchange] = tally.get(exchange, 0) + way.chance * chance
    return sampler_of(tally.items())


def _kit(fighter: Warrior) -> Kit:
    """Shots are counted apart, so here a weapon has either plenty or none."""
    attacks = tuple(
        attack
        if attack.shots is None
        else replace(attack, shots=99 * bool(fighter.shots_left(attack)))
        for attack in fighter.attacks
    )
    fighter = plain_warrior(fighter)
    anyone = replace(
        fighter,
        **dict.fromkeys(("id", "name", "target"), ""),
        **dict.fromkeys(("traded", "engaged"), frozenset()),
        attacks=attacks,
        wear=replace(fighter.wear, spent=()),
        alertness=None if fighter.alertness == Alertness.SURPRISED else fighter.alertness,
    )
    return _shared(_encoded(anyone))


@lru_cache(maxsize=256)
def _emptied(kit: Kit, ammunition: str) -> Kit:
    fighter = _warrior(kit)
    attacks = (replace(a, shots=0) if a.ammunition == ammunition else a for a in fighter.attacks)
    return _kit(replace(fighter, attacks=tuple(attacks)))


def _shots(fighter: Warrior) -> dict[str, int]:
    return {attack.ammunition: fighter.shots_left(attack) or 0 for attack in fighter.attacks}


@lru_cache(maxsize=1024)
def _shared(kit: Kit) -> Kit:
    """One object for equal kits, which then compare at a glance."""
    return kit


def _warrior(kit: Kit) -> Warrior:
    return msgspec.msgpack.decode(kit, type=Warrior)


def _encoded(value: object) -> bytes:
    return msgspec.msgpack.encode(value, order="deterministic")
