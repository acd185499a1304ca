"""The odds of Standard rounds, in which everyone rolls: too many outcomes to play one by one.

So the system's steps are played separately: who hits with which totals, and what each hit does. For
a given roll of the hero's, the foes' rolls are independent, and their chances multiply.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import add, mul
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.dice import GivenDice
from rules.engine.fight.gamebook import CHECK_COST
from rules.engine.fight.state import Play
from rules.engine.odds.branching import Path, all_outcomes, spread_of
from rules.engine.odds.chain import (
    Losses,
    Situation,
    Transition,
    losses_between,
    merge_transitions,
    sampler_of,
    usual_choice,
)
from rules.engine.odds.gamebook import GamebookChain, HeroOption, PassOrFail, RoundResult
from rules.engine.systems import standard

ROLLS = spread_of(standard.ATTACK.dice)
_EVERY_ROLL = [
    total for total, chance in ROLLS for _ in range(round(chance * 6**standard.ATTACK.dice))
]

# While a round is added up, its cost is packed into one number, so that costs combine by addition:
# a bit for the hero's hit, a bit for each foe that spent Strength, and above those the hero's loss.
HIT = 1

RoundCost = tuple[bool, int, tuple[int, ...]]
"""Whether the hero hits, the hero's loss, and the indexes of the foes who spent Strength."""
RoundCosts = dict[int, list[float]]
"""For each packed round cost, its chance with each of the hero's rolls."""
Blows = tuple[tuple[int, float], ...]
"""Each amount of damage that a hit can do, with its chance."""


class Attacker(NamedTuple):
    place: int
    target: int
    skill: int
    blows: Blows
    spends: int
    """The Strength that a hit costs the attacker."""


class StandardChain(GamebookChain):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rounds: dict[Situation, dict[RoundCost, float]] = {}
        self._tired: dict[tuple[Situation, tuple[int, ...]], Situation] = {}
        self._hits: dict[Hashable, tuple[Blows, int]] = {}

    def simplify(self, state: Any) -> Any:
        play = Play(replace(super().simplify(state), began_round=()), GivenDice(()))
        if not (state.deciding or state.outcome()):
            standard.choose_targets(play)
        return play.state

    def key(self, state: Any) -> Hashable:
        fighters = ((f.life, f.life and (f.target, f.weapon, f.strength)) for f in state.fighters)
        return (state.deciding, *state.declared, *fighters)

    def transitions(self, situation: Situation) -> list[Transition]:
        state: Any = situation.state
        if state.deciding:
            return super().transitions(situation)
        if situation.choice:
            choice, play = usual_choice(situation), Play(state, GivenDice(()))
            play.update_fighter(choice.actor, target=choice.target, weapon=choice.weapon)
            return [Transition(1, (), self.situation(play.state), 0)]
        hero, *foes = self._attackers(state)
        results = []
        for (hits, loss, spent), chance in self._round(situation, hero, foes).items():
            losses = [0] * len(state.fighters)
            losses[hero.place] = loss
            losses[hero.target] = hero.blows[0][0] if hits else 0
            results.append((chance, tuple(losses), self._after(situation, spent)))
        return merge_transitions(results, 1)

    def plans(self, situation: Situation, hero: int, strength: int) -> list[list[RoundResult]]:
        """A single plan, since the hero chooses after hitting, knowing the round's wounds (G19)."""
        state: Any = situation.state
        if state.deciding:
            return super().plans(situation, hero, strength)
        own, *foes = self._attackers(state)

        def blow(damage: int) -> Losses:
            return tuple(
                damage if place == own.target else 0 for place in range(len(state.fighters))
            )

        checked = [(chance, blow(damage)) for damage, chance in self._hit(state, hero, strength)[0]]
        results = []
        for (hits, loss, spent), chance in self._round(situation, own, foes).items():
            then = self._after(situation, spent)
            options = [HeroOption(((1.0, blow(own.blows[0][0] if hits else 0), then),))]
            if hits and strength:
                options.append(HeroOption(tuple((*each, then) for each in checked), CHECK_COST))
            results.append(RoundResult(chance, loss, tuple(options)))
        return [results]

    def sampler(self, situation: Situation) -> Callable[[Random], tuple[Losses, Situation, int]]:
        state: Any = situation.state
        if state.deciding or situation.choice:
            return super().sampler(situation)
        aims, totals, hits = {}, [], {}
        for place, target, skill, blows, spends in self._attackers(state):
            rolled = state.declared.get(state.fighters[place].id)
            totals.append((place, skill, [rolled.total] if rolled else _EVERY_ROLL))
            aims[place], hits[place] = target, (sampler_of(blows), spends)

        def draw(random: Random) -> tuple[Losses, Situation, int]:
            losses, spent = [0] * len(state.fighters), []
            drawn = {
                p: skill + rolls[int(random.random() * len(rolls))] for p, skill, rolls in totals
            }
            for place in standard.hitters(aims, drawn):
                damage, spends = hits[place]
                losses[aims[place]] += damage(random)
                if spends:
                    spent.append(place)
            return tuple(losses), self._after(situation, tuple(spent)), 1

        return draw

    def _attackers(self, state: standard.StandardFight) -> list[Attacker]:
        """The standing fighters as attackers, heroes first."""
        places = {fighter.id: place for place, fighter in enumerate(state.fighters)}
        return [
            Attacker(place, places[each.target], state.skill(each).value, *self._hit(state, place))
            for place, each in enumerate(state.fighters)
            if each.standing
        ]

    def _hit(self, state: Any, place: int, checks_with: int = 0) -> tuple[Blows, int]:
        """The damage that a fighter's hit can do, and its Strength cost.

        A hero makes a Strength check only if `checks_with` gives a Strength to make it against.
        """
        fighter = state.fighters[place]
        key = (place, fighter.target, fighter.weapon, fighter.strength, checks_with)

        def run(path: Path) -> Any:
            play = Play(state, PassOrFail(path, checks_with or fighter.strength))
            standard.land_blow(play, fighter.id, check=bool(checks_with))
            return play.state

        if key not in self._hits:
            outcomes = list(all_outcomes(run, self.budget))
            blows = tuple((sum(losses_between(state, after)), chance) for chance, after in outcomes)
            self._hits[key] = blows, fighter.strength - outcomes[0][1].fighters[place].strength
        return self._hits[key]

    def _round(
        self, situation: Situation, hero: Attacker, foes: list[Attacker]
    ) -> dict[RoundCost, float]:
        if situation not in self._rounds:
            shift, costs = foes[-1].place + 2, {0: [chance for _, chance in ROLLS]}
            for foe in foes:
                exchange = _exchange(hero, foe, shift)
                self.budget.spend(2 * len(ROLLS) * len(costs) * len(exchange))
                costs = _combined(costs, exchange)
            spenders = [foe.place for foe in foes if foe.spends]
            self._rounds[situation] = {
                (
                    bool(cost & HIT),
                    cost >> shift,
                    tuple([p for p in spenders if cost & 2 << p]),
                ): chance
                for cost, chances in costs.items()
                if (chance := sum(chances))
            }
        return self._rounds[situation]

    def _after(self, situation: Situation, spent: tuple[int, ...]) -> Situation:
        state: Any = situation.state
        if not (spent or state.declared):
            return situation
        if (situation, spent) not in self._tired:
            fighters = tuple(
                replace(each, strength=each.strength - self._hit(state, place)[1])
                if place in spent
                else each
                for place, each in enumerate(state.fighters)
            )
            self.budget.spend(100 * len(fighters))
            self._tired[situation, spent] = self.situation(
                replace(state, fighters=fighters, declared={})
            )
        return self._tired[situation, spent]


def _exchange(hero: Attacker, foe: Attacker, shift: int) -> RoundCosts:
    """The round costs that come from the hero and one foe attacking each other."""
    costs: RoundCosts = {}
    for (hits, is_hit), chances in _verdicts(hero.skill - foe.skill).items():
        hit = HIT if hits and foe.place == hero.target else 0
        if not is_hit:
            _add(costs, hit, chances)
            continue
        for damage, share in foe.blows:
            cost = hit + (damage << shift) + (2 << foe.place if foe.spends else 0)
            _add(costs, cost, chances if share == 1 else [share * each for each in chances])
    return costs


def _combined(costs: RoundCosts, more: RoundCosts) -> RoundCosts:
    combined: RoundCosts = {}
    for cost, chances in costs.items():
        for added, shares in more.items():
            _add(combined, cost + added, list(map(mul, chances, shares)))
    return combined


def _add(costs: RoundCosts, cost: int, chances: list[float]) -> None:
    costs[cost] = list(map(add, costs[cost], chances)) if cost in costs else chances


@lru_cache(maxsize=256)
def _verdicts(lead: int) -> dict[tuple[bool, bool], list[float]]:
    """For each pair (the hero hits, the hero is hit), its chance with each of the hero's rolls."""
    verdicts: dict[tuple[bool, bool], list[float]] = defaultdict(lambda: [0.0] * len(ROLLS))
    for place, (roll, _) in enumerate(ROLLS):
        for verdict, chance in _against_every_roll(roll + lead):
            verdicts[verdict][place] = chance
    return verdicts


@lru_cache(maxsize=256)
def _against_every_roll(total: int) -> list[tuple[tuple[bool, bool], float]]:
    tally: dict[tuple[bool, bool], float] = defaultdict(float)
    for roll, chance in ROLLS:
        tally[_verdict(total - roll)] += chance
    return list(tally.items())


@lru_cache(maxsize=256)
def _verdict(margin: int) -> tuple[bool, bool]:
    hitting = standard.hitters({"hero": "foe", "foe": "hero"}, {"hero": margin, "foe": 0})
    return "hero" in hitting, "foe" in hitting
