"""Standard rounds. Everyone rolls, which is too many ways to play one by one.

So the system is asked for each fighter's Skill, target and damage, and once the hero's total is
fixed, each foe is weighed by itself.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.checks import chance_below
from rules.engine.dice import GivenDice
from rules.engine.fight.events import beats
from rules.engine.fight.state import Play
from rules.engine.odds.branching import spread_of
from rules.engine.odds.chain import Losses, Situation, Way, gathered, sampler_of, usual_choice
from rules.engine.odds.gamebook import Fork, GamebookChain, Reply
from rules.engine.systems.standard import ATTACK, StandardFight, take_aim

ROLLS = spread_of(ATTACK.dice)
_EVERY_ROLL = [total for total, chance in ROLLS for _ in range(round(chance * 6**ATTACK.dice))]

# While a round is added up, its toll is one number: a bit for the hero's hit, a bit for each foe
# that has spent Strength, and above those the hero's loss. So tolls combine by plain addition.
HIT = 1

Toll = tuple[bool, int, tuple[int, ...]]
"""Whether the hero hits, what he loses, and the places of the foes who have spent Strength."""


class Swinger(NamedTuple):
    place: int
    target: int
    skill: int
    blows: tuple[tuple[int, float], ...]
    """The damage that a hit can do, with its chance."""
    spends: bool


class StandardChain(GamebookChain):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rounds: dict[Situation, dict[Toll, float]] = {}
        self._tired: dict[tuple[Situation, tuple[int, ...]], Situation] = {}

    def plain(self, state: Any) -> Any:
        play = Play(replace(super().plain(state), began_round=()), GivenDice(()))
        if not (state.deciding or state.outcome()):
            take_aim(play)
        return play.state

    def key(self, state: Any) -> Hashable:
        fighters = ((f.life, f.life and (f.target, f.weapon, f.strength)) for f in state.fighters)
        return (state.deciding, *state.declared, *fighters)

    def ways(self, situation: Situation) -> list[Way]:
        state: Any = situation.state
        if state.deciding:
            return super().ways(situation)
        if situation.choice:
            choice, play = usual_choice(situation), Play(state, GivenDice(()))
            play.alter(choice.actor, target=choice.target, weapon=choice.weapon)
            return [Way(1, (), self.situation(play.state), 0)]
        hero, *foes = _swingers(state)
        results = []
        for (hits, loss, spent), chance in self._round(situation, hero, foes).items():
            losses = [0] * len(state.fighters)
            losses[hero.place], losses[hero.target] = loss, hero.blows[0][0] * hits
            results.append((chance, tuple(losses), self._after(situation, spent)))
        return gathered(results, 1)

    def plans(self, situation: Situation, hero: int, strength: int) -> list[list[Fork]]:
        """He chooses after his hit, knowing the round's wounds (G19)."""
        state: Any = situation.state
        if state.deciding:
            return super().plans(situation, hero, strength)
        own, *foes = _swingers(state)

        def blow(damage: int) -> Losses:
            return tuple(damage * (place == own.target) for place in range(len(state.fighters)))

        checked = [(chance, blow(damage)) for damage, chance in _blows(state, hero, strength)]
        forks = []
        for (hits, loss, spent), chance in self._round(situation, own, foes).items():
            then = self._after(situation, spent)
            replies = [Reply(((1.0, blow(own.blows[0][0] * hits), then),))]
            if hits and strength:
                replies.append(Reply(tuple((*each, then) for each in checked), cost=1))
            forks.append(Fork(chance, loss, tuple(replies)))
        return [forks]

    def sampler(self, situation: Situation) -> Callable[[Random], tuple[Losses, Situation, int]]:
        state: Any = situation.state
        if state.deciding or situation.choice:
            return super().sampler(situation)
        swingers, count = _swingers(state), len(state.fighters)
        blows = [sampler_of(swinger.blows) for swinger in swingers]
        rolled = [state.declared.get(fighter.id) for fighter in state.fighters]
        rolls = [[roll.total] if roll else _EVERY_ROLL for roll in rolled]

        def draw(random: Random) -> tuple[Losses, Situation, int]:
            totals, losses, spent = [0] * count, [0] * count, []
            for place, _, skill, _, _ in swingers:
                totals[place] = rolls[place][int(random.random() * len(rolls[place]))] + skill
            for (place, target, _, _, spends), blow in zip(swingers, blows, strict=True):
                if beats(totals[place], totals[target]):
                    losses[target] += blow(random)
                    spent += [place] * spends
            return tuple(losses), self._after(situation, tuple(spent)), 1

        return draw

    def _round(self, situation: Situation, hero: Swinger, foes: list[Swinger]) -> dict[Toll, float]:
        if situation not in self._rounds:
            shift, tally = foes[-1].place + 2, defaultdict[int, float](float)
            for roll, chance in ROLLS:
                tolls = {0: chance}
                for foe in foes:
                    hit = HIT * (foe.place == hero.target)
                    tolls = _with_foe(tolls, foe, roll + hero.skill, hit, shift)
                    self.budget.spend(8 * len(tolls))
                for toll, share in tolls.items():
                    tally[toll] += share
            spenders = [foe.place for foe in foes if foe.spends]
            self._rounds[situation] = {
                (
                    bool(toll & HIT),
                    toll >> shift,
                    tuple([p for p in spenders if toll & 2 << p]),
                ): chance
                for toll, chance in tally.items()
            }
        return self._rounds[situation]

    def _after(self, situation: Situation, spent: tuple[int, ...]) -> Situation:
        state: Any = situation.state
        if not (spent or state.declared):
            return situation
        if (situation, spent) not in self._tired:
            fighters = tuple(
                replace(fighter, strength=fighter.strength - (place in spent))
                for place, fighter in enumerate(state.fighters)
            )
            self.budget.spend(100 * len(fighters))
            self._tired[situation, spent] = self.situation(
                replace(state, fighters=fighters, declared={})
            )
        return self._tired[situation, spent]


def _swingers(state: StandardFight) -> list[Swinger]:
    """Heroes come first. Only a marked foe makes Strength checks."""
    places = {fighter.id: place for place, fighter in enumerate(state.fighters)}
    swingers = []
    for place, fighter in enumerate(state.fighters):
        if fighter.standing:
            strength = 0 if fighter.is_hero else fighter.strength
            skill, blows = state.skill(fighter).value, _blows(state, place, strength)
            swingers.append(Swinger(place, places[fighter.target], skill, blows, strength > 0))
    return swingers


def _blows(state: StandardFight, place: int, strength: int) -> tuple[tuple[int, float], ...]:
    fighter = state.fighters[place]
    victim = state.fighter(fighter.target)
    success = float(chance_below(strength)) if strength else 0
    verdicts = ((True, success), (False, 1 - success)) if strength else ((None, 1.0),)
    return tuple(
        (state.damage(fighter, victim, passed).value, chance)
        for passed, chance in verdicts
        if chance
    )


def _with_foe(
    tolls: dict[int, float], foe: Swinger, total: int, hit: int, shift: int
) -> dict[int, float]:
    wins, loses, ties = _contest(total - foe.skill)
    results = [(hit, wins), (0, ties)] if hit else [(0, wins + ties)]
    for damage, share in foe.blows:
        results.append(((damage << shift) + (2 * foe.spends << foe.place), loses * share))
    after: dict[int, float] = {}
    for added, share in results:
        if share:
            for toll, chance in tolls.items():
                after[toll + added] = after.get(toll + added, 0) + chance * share
    return after


@lru_cache(maxsize=256)
def _contest(total: int) -> tuple[float, float, float]:
    """The chances that a total beats a foe's roll, is beaten by it, and neither."""
    wins = loses = ties = 0.0
    for roll, chance in ROLLS:
        if beats(total, roll):
            wins += chance
        elif beats(roll, total):
            loses += chance
        else:
            ties += chance
    return wins, loses, ties
