"""The odds of Standard rounds, in which everyone rolls: too many outcomes to play one by one.

So the system's steps are played separately: who hits with which totals, and what each hit does. For
a given roll of the hero's, the foes' rolls are independent, and their chances multiply.
"""

from collections.abc import Callable, Hashable
from functools import cache
from operator import add, eq, gt, lt, mul
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.derived import Derived
from rules.engine.dice import GivenDice
from rules.engine.fight.gamebook import CHECK_COST
from rules.engine.fight.state import Play
from rules.engine.odds.branching import Budget, Path, all_outcomes, spread_of
from rules.engine.odds.chain import (
    UNHURT,
    Losses,
    Situation,
    Transition,
    merge_transitions,
    sampler_of,
    usual_choice,
)
from rules.engine.odds.gamebook import GamebookChain, HeroOption, PassOrFail, RoundResult
from rules.engine.systems import standard

ROLLS = spread_of(standard.ATTACK.dice)
_CHANCES = [chance for _, chance in ROLLS]
_EVERY_ROLL = [
    total for total, chance in ROLLS for _ in range(round(chance * 6**standard.ATTACK.dice))
]

_WIDEST_LEAD = len(ROLLS)
"""With this lead in Skill, or more, the dice cannot change who hits."""
_TOTALS = range(ROLLS[0][0] - _WIDEST_LEAD, ROLLS[-1][0] + _WIDEST_LEAD + 1)
_FOES_ROLL = {
    margin: [sum(chance for roll, chance in ROLLS if is_so(roll, total)) for total in _TOTALS]
    for margin, is_so in ((1, lt), (0, eq), (-1, gt))
}
"""The chances that a foe's roll is below, at and above each roll plus lead in Skill."""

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


class _NotesDamage(Play[Any]):
    """Adds up the damage of a blow, and wounds nobody."""

    damage = 0

    def wound(self, victim_id: str, damage: Derived, *details: Any, **named: Any) -> None:
        self.damage = min(self.damage + max(0, damage.value), UNHURT)


class StandardChain(GamebookChain):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rounds: dict[Situation, dict[RoundCost, float]] = {}
        self._tired: dict[tuple[Situation, tuple[int, ...]], Situation] = {}
        self._hits: dict[Hashable, tuple[Blows, int]] = {}

    def simplify(self, state: Any) -> Any:
        state = super().simplify(state)
        return state if state.deciding else standard.with_targets(state)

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
        results, losses, damage = [], [0] * len(state.fighters), hero.blows[0][0]
        for (hits, loss, spent), chance in self._round(situation, hero, foes).items():
            losses[hero.place], losses[hero.target] = loss, damage if hits else 0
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
        if key not in self._hits:
            self._hits[key] = self._land_blow(state, place, checks_with)
        return self._hits[key]

    def _land_blow(self, state: Any, place: int, checks_with: int) -> tuple[Blows, int]:
        fighter = state.fighters[place]

        def run(path: Path) -> _NotesDamage:
            play = _NotesDamage(state, PassOrFail(path, checks_with or fighter.strength))
            standard.land_blow(play, fighter.id, check=bool(checks_with))
            return play

        blows = []
        for chance, play in all_outcomes(run, self.budget):
            blows.append((play.damage, chance))
        return tuple(blows), fighter.strength - play.state.fighters[place].strength

    def _round(
        self, situation: Situation, hero: Attacker, foes: list[Attacker]
    ) -> dict[RoundCost, float]:
        if situation not in self._rounds:
            shift = foes[-1].place + 2
            exchanges = [_exchange(hero, foe, shift) for foe in foes]
            spenders = [foe.place for foe in foes if foe.spends]
            self._rounds[situation] = {
                (
                    bool(cost & HIT),
                    cost >> shift,
                    tuple([p for p in spenders if cost & 2 << p]) if spenders else (),
                ): chance
                for cost, chance in _added_up(exchanges, self.budget).items()
                if chance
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
    first = _WIDEST_LEAD + max(-_WIDEST_LEAD, min(hero.skill - foe.skill, _WIDEST_LEAD))
    for margin, by_total in _FOES_ROLL.items():
        chances = by_total[first : first + len(ROLLS)]
        if not any(chances):
            continue
        hits, is_hit = _verdict(margin)
        hit = HIT if hits and foe.place == hero.target else 0
        if not is_hit:
            _add(costs, hit, chances)
            continue
        for damage, share in foe.blows:
            cost = hit + (damage << shift) + (2 << foe.place if foe.spends else 0)
            _add(costs, cost, chances if share == 1 else [share * each for each in chances])
    return costs


def _added_up(exchanges: list[RoundCosts], budget: Budget) -> dict[int, float]:
    """The chance of each cost of a round in which all of the exchanges happen."""
    # The widest comes last, where a sum over the hero's rolls takes the place of a list.
    *others, last = sorted(exchanges, key=len)
    costs = {0: _CHANCES}
    for exchange in others:
        budget.spend(2 * len(ROLLS) * len(costs) * len(exchange))
        earlier, costs = costs, {}
        for cost, chances in earlier.items():
            for added, shares in exchange.items():
                _add(costs, cost + added, list(map(mul, chances, shares)))
    budget.spend(2 * len(ROLLS) * len(costs) * len(last))
    totals: dict[int, float] = {}
    for cost, chances in costs.items():
        for added, shares in last.items():
            totals[cost + added] = totals.get(cost + added, 0) + sum(map(mul, chances, shares))
    return totals


def _add(costs: RoundCosts, cost: int, chances: list[float]) -> None:
    costs[cost] = list(map(add, costs[cost], chances)) if cost in costs else chances


@cache
def _verdict(margin: int) -> tuple[bool, bool]:
    """Whether the hero hits, and whether they are hit, with a total so far above the foe's."""
    hitting = standard.hitters({"hero": "foe", "foe": "hero"}, {"hero": margin, "foe": 0})
    return "hero" in hitting, "foe" in hitting
