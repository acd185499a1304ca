"""Simulates C&K fights, fast enough to play thousands.

A party has too many situations to list. But an attack concerns only two fighters, so each pair's
exchanges come from the rules once, as duels. `turns` says who acts, as in any other fight.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.engine.dice import RandomDice
from rules.engine.fight.driver import QUIET_ROUNDS
from rules.engine.fight.events import Outcome
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play, usual_target
from rules.engine.odds.branching import Budget
from rules.engine.odds.chain import Harm, Simulation, Situation, outcome_if_heroes_fall, sampler_of
from rules.engine.odds.crusaders import DuelChain, opens_round, simplify_fighter
from rules.engine.options import Options
from rules.engine.systems.crusaders import turns
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.systems.crusaders.fighters import Alertness, CrusaderFighter

WORK_OF_AN_EXCHANGE = 3_000_000
PLENTY = 99

EncodedFighter = bytes
"""A fighter with no name, place or history, encoded so that it is quick to look up."""


class Exchange(NamedTuple):
    attacker_loses: int
    target_loses: int
    attacker: EncodedFighter
    target: EncodedFighter
    traded: bool
    goes_on: bool
    shot: str
    """The ammunition that was spent."""


@dataclass(slots=True, eq=False)
class SimulatedFighter:
    """The parts of a `CrusaderFighter` that the turn order and the choice of target need."""

    id: str
    on_party_side: bool
    kit: EncodedFighter
    target: str
    traded: frozenset[str]
    alertness: Alertness | None
    life: int
    shots: dict[str, int]
    flight: None = None
    loses_attack: bool = False


class PartyChain(DuelChain):
    def simulation(self, situation: Situation) -> Simulation | None:
        """A function that plays the fight out from here.

        None while an attack, an escape or a choice is pending: those are played by transitions.
        """
        state: Any = situation.state
        unsettled = any(f.standing and (f.flight or f.loses_attack) for f in state.fighters)
        if unsettled or state.blow or situation.choice or not state.actor:
            return None
        encoded_fighters = {
            place: (_encode_fighter(fighter), _shots(fighter))
            for place, fighter in enumerate(state.fighters)
            if fighter.standing
        }
        rules = _encoded(replace(state.options, initiative_each_round=False))

        def play_out(lives: list[int], random: Random) -> tuple[Outcome, int]:
            simulated = {}
            for place, (encoded, shots) in encoded_fighters.items():
                f = state.fighters[place]
                simulated[place] = SimulatedFighter(
                    f.id,
                    f.on_party_side,
                    encoded,
                    f.target,
                    f.traded,
                    f.alertness,
                    lives[place],
                    dict(shots),
                )
            result = SimulatedFight(state, list(simulated.values()), rules, random).fight()
            for place, fighter in simulated.items():
                lives[place] = max(0, fighter.life)
            return result

        return play_out


class SimulatedFight(Play[Any]):
    """One simulated fight. For speed, it is its own state and is changed in place."""

    def __init__(
        self, start: CrusadersFight, runners: list[SimulatedFighter], rules: bytes, random: Random
    ) -> None:
        super().__init__(self, RandomDice(random))
        self.start, self.rules, self.random = start, rules, random
        self.options, self.round = start.options, start.round
        self.first, self.turn, self.acted = start.first, start.turn, start.acted
        self.actor, self.attacks_made = start.actor, start.attacks_made
        self.runners = {fighter.id: fighter for fighter in runners}
        self.heroes: list[Any] = [fighter for fighter in runners if fighter.on_party_side]
        self.foes: list[Any] = [fighter for fighter in runners if not fighter.on_party_side]
        self.standing = {Side.HEROES: self.heroes, Side.FOES: self.foes}.__getitem__

    def outcome(self) -> Outcome | None:
        if self.heroes:
            return None if self.foes else Outcome.WON
        return outcome_if_heroes_fall(self.start)

    def set(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def update_fighter(self, fighter_id: str, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.runners[fighter_id], name, value)

    def fight(self) -> tuple[Outcome, int]:
        """Play the fight out, and return its outcome and the number of rounds."""
        before, last_wound = self.round - opens_round(self.start), self.round
        while self.round - last_wound < QUIET_ROUNDS:
            if self._take_turn(self.runners[self.actor]):
                last_wound = self.round
                if outcome := self.outcome():
                    return outcome, self.round - before
            turns.next_actor(self)
        return Outcome.STALEMATE, last_wound - before

    def _take_turn(self, fighter: Any) -> bool:
        """Play one fighter's turn, removing any who fall. Returns whether anyone was hurt."""
        own, other = (self.heroes, self.foes) if fighter.on_party_side else (self.foes, self.heroes)
        hurt, made, goes_on = False, self.attacks_made, True
        while goes_on and other:
            target = usual_target(fighter, other, own)
            fighter.target, traded = target.id, fighter.id in target.traded
            draw = _exchanges(fighter.kit, target.kit, traded, target.alertness, made, self.rules)
            own_loss, loss, fighter.kit, target.kit, trades, goes_on, shot = draw(self.random)
            if trades and not traded:
                fighter.traded |= {target.id}
                target.traded |= {fighter.id}
            if shot:
                fighter.shots[shot] -= 1
                if fighter.shots[shot] == 1:
                    fighter.kit = _with_last_shot(fighter.kit, shot)
            if loss or own_loss:
                hurt, fighter.life, target.life = True, fighter.life - own_loss, target.life - loss
                if fighter.life <= 0:
                    own.remove(fighter)
                if target.life <= 0:
                    other.remove(target)
            made += 1
        return hurt


@lru_cache(maxsize=2048)
def _exchanges(
    attacker: EncodedFighter,
    target: EncodedFighter,
    traded: bool,
    alertness: Alertness | None,
    made: int,
    rules: bytes,
) -> Callable[[Random], Exchange]:
    one, other = _decode_fighter(attacker), _decode_fighter(target)
    one = replace(one, id="one", traded=frozenset(["other"] if traded else []))
    other = replace(
        other, id="other", alertness=alertness, traded=frozenset(["one"] if traded else [])
    )
    state = CrusadersFight(
        fighters=(one, other),
        options=msgspec.msgpack.decode(rules, type=Options),
        round=1,
        first=one.side,
        turn=one.side,
        acted=frozenset([one.id]),
        actor=one.id,
        attacks_made=made,
    )
    tally: dict[Exchange, float] = {}
    chain = DuelChain(state, Budget(WORK_OF_AN_EXCHANGE))
    chain.harms = _harms_between(attacker, target, rules)
    for transition in chain.start().transitions:
        after: Any = transition.then.state
        one, other = after.fighters
        rest = (
            _encode_fighter(one),
            _encode_fighter(other),
            one.id in other.traded,
            after.attacks_made > made,
        )
        for (own_loss, loss), chance in transition.harm or (((0, 0), 1.0),):
            exchange = Exchange(own_loss, loss, *rest, "".join(one.wear.spent))
            tally[exchange] = tally.get(exchange, 0) + transition.chance * chance
    return sampler_of(tally.items())


@lru_cache(maxsize=512)
def _harms_between(
    attacker: EncodedFighter, target: EncodedFighter, rules: bytes
) -> dict[Hashable, Harm]:
    """Where a pair's damage is kept, for it is the same in every further attack."""
    return {}


def _encode_fighter(fighter: CrusaderFighter) -> EncodedFighter:
    """Encode a fighter for use as a cache key.

    Ammunition is counted separately, so here a weapon has no shots, one or plenty.
    """
    attacks = tuple(
        attack
        if (left := fighter.shots_left(attack)) is None
        else replace(attack, shots=left if left < 2 else PLENTY)
        for attack in fighter.attacks
    )
    fighter = simplify_fighter(fighter)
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
def _with_last_shot(encoded: EncodedFighter, ammunition: str) -> EncodedFighter:
    fighter = _decode_fighter(encoded)
    attacks = (replace(a, shots=1) if a.ammunition == ammunition else a for a in fighter.attacks)
    return _encode_fighter(replace(fighter, attacks=tuple(attacks)))


def _shots(fighter: CrusaderFighter) -> dict[str, int]:
    return {attack.ammunition: fighter.shots_left(attack) or 0 for attack in fighter.attacks}


@lru_cache(maxsize=1024)
def _shared(encoded: EncodedFighter) -> EncodedFighter:
    """Intern an encoded fighter, so that equal ones are one object and compare quickly."""
    return encoded


def _decode_fighter(encoded: EncodedFighter) -> CrusaderFighter:
    return msgspec.msgpack.decode(encoded, type=CrusaderFighter)


def _encoded(value: object) -> bytes:
    return msgspec.msgpack.encode(value, order="deterministic")
