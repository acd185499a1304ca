"""Works out the exact odds of a lone hero's fight, by following every transition to an ending.

Life only falls. So the foes' lives are taken from the highest down, and within each the hero's, and
every state is visited once.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import compress
from typing import Any

from rules.engine.fight.events import Outcome
from rules.engine.odds.chain import (
    Harm,
    Losses,
    Situation,
    apply_losses,
    outcome_if_heroes_fall,
    with_zero_at,
)
from rules.engine.odds.result import Odds

LifeChances = list[float]
"""A chance for each of the hero's Life totals, from 0."""
Level = defaultdict[Situation, LifeChances]
"""The chances of arriving in each situation while the foes have certain lives."""
ROUNDS = "rounds"


class WoundStep:
    """A step in which somebody is hurt: its possible losses, and the situation that follows."""

    def __init__(self, harm: Harm, then: Situation, hero: int) -> None:
        self.then = then
        self.foes: dict[Losses, list[tuple[int, float]]] = defaultdict(list)
        """For each set of the foes' losses, the hero's losses that go with it."""
        for losses, chance in harm:
            self.foes[with_zero_at(losses, hero)].append((losses[hero], chance))
        self.hero_only = self.foes.pop((0,) * len(then.state.fighters), [])
        self.size = len(harm)


class SituationExits:
    """For each situation, the chance of each first wound or ending, and the mean rounds until it.

    Transitions that hurt nobody form loops, which are solved once by elimination.
    """

    def __init__(self, hero: int) -> None:
        self.hero = hero
        self._rows: dict[Situation, dict[Any, float]] = {}
        self._steps: dict[tuple[Harm, Situation], WoundStep] = {}

    def of(self, start: Situation) -> dict[Any, float]:
        if start not in self._rows:
            rows, found = {}, [start]
            for situation in found:
                rows[situation] = row = self._direct(situation)
                quiet = (key for key in row if isinstance(key, Situation))
                found += [key for key in quiet if key not in self._rows and key not in found]
            for situation, row in rows.items():
                for known in [key for key in row if key in self._rows]:
                    _substitute(row, known, self._rows[known])
                _break_loop(situation, row)
                for other in rows.values():
                    if situation in other:
                        start.chain.budget.spend(len(row))
                        _substitute(other, situation, row)
            self._rows |= rows
        return self._rows[start]

    def _direct(self, situation: Situation) -> dict[Any, float]:
        row: dict[Any, float] = defaultdict(float)
        if situation.outcome:
            return {situation.outcome: 1.0, ROUNDS: 0.0}
        for chance, harm, then, rounds in situation.transitions:
            row[ROUNDS] += chance * rounds
            hurts = tuple([each for each in harm if any(each[0])])
            if len(hurts) < len(harm) or not harm:
                row[then] += chance * (1 - sum(share for _, share in hurts))
            if hurts:
                step = self._steps.get((hurts, then))
                if step is None:
                    step = self._steps[hurts, then] = WoundStep(hurts, then, self.hero)
                row[step] += chance
        return row


def _substitute(row: dict[Any, float], situation: Situation, its_row: dict[Any, float]) -> None:
    share = row.pop(situation)
    for key, value in its_row.items():
        row[key] = row.get(key, 0) + share * value


def _break_loop(situation: Situation, row: dict[Any, float]) -> None:
    """Remove a situation's transition to itself. If it has no other, it is a stalemate (G15)."""
    if row.pop(situation, 0):
        leaves = sum(value for key, value in row.items() if key != ROUNDS)
        row.update({key: value / leaves for key, value in row.items()} if leaves else _STUCK)


_STUCK: dict[Any, float] = {Outcome.STALEMATE: 1.0, ROUNDS: 0.0}


class Solver:
    def __init__(self, hero: int) -> None:
        self.hero, self.exits = hero, SituationExits(hero)

    def odds(self, start: Situation, lives: Losses) -> Odds:
        self.budget, self.size = start.chain.budget, lives[self.hero] + 1
        self._empty = ([0.0] * self.size).copy
        self.downfall = outcome_if_heroes_fall(start.state)
        self.ended: dict[Any, LifeChances] = defaultdict(self._empty)
        self.levels: dict[Losses, Level] = {}
        self.order: list[tuple[int, Losses]] = []
        self._level(with_zero_at(lives, self.hero))[start][-1] = 1
        while self.order:
            _, foes = heappop(self.order)
            for step, life_chances in self._play_level(self.levels.pop(foes)).items():
                self._wound_foes(foes, step, life_chances)
        rounds = sum(self.ended.pop(ROUNDS, ()))
        life_left = enumerate(map(sum, zip(*self.ended.values(), strict=True)))
        return Odds(
            endings={outcome: sum(life_chances) for outcome, life_chances in self.ended.items()},
            life_tally={life: chance for life, chance in life_left if chance},
            round_tally=rounds,
        )

    def _play_level(self, level: Level) -> dict[WoundStep, LifeChances]:
        """Play out all that happens while the foes' lives stay the same.

        Returns the hero's Life chances on entering each wound step.
        """
        step_chances: dict[WoundStep, LifeChances] = {}
        flows: dict[Situation, tuple[LifeChances, list[tuple[LifeChances, float]]]] = {}
        inlets: list[tuple[LifeChances, LifeChances, list[tuple[int, float]]]] = []
        for life in range(self.size - 1, 0, -1):
            if len(flows) < len(level):
                for each in [each for each in level if each not in flows and level[each][life]]:
                    flows[each] = level[each], self._connect(each, level, step_chances, inlets)
            for arrived, outlets in flows.values():
                if chance := arrived[life]:
                    for life_chances, share in outlets:
                        life_chances[life] += chance * share
            for life_chances, arrived, losses in inlets:
                if chance := life_chances[life]:
                    for loss, share in losses:
                        arrived[life - loss if life > loss else 0] += chance * share
        self.ended[self.downfall][0] += sum([arrived[0] for arrived in level.values()])
        return step_chances

    def _connect(
        self,
        situation: Situation,
        level: Level,
        step_chances: dict[WoundStep, LifeChances],
        inlets: list[tuple[LifeChances, LifeChances, list[tuple[int, float]]]],
    ) -> list[tuple[LifeChances, float]]:
        outlets = []
        for key, share in self.exits.of(situation).items():
            if not isinstance(key, WoundStep):
                outlets.append((self.ended[key], share))
                continue
            if key not in step_chances:
                step_chances[key] = self._empty()
                self.budget.spend(self.size * key.size)
                if key.hero_only:
                    inlets.append((step_chances[key], level[key.then], key.hero_only))
            outlets.append((step_chances[key], share))
        self.budget.spend(self.size * len(outlets))
        return outlets

    def _wound_foes(self, foes: Losses, step: WoundStep, life_chances: LifeChances) -> None:
        if not step.foes:
            return
        chances = list(compress(enumerate(life_chances), life_chances))
        for losses, hero_losses in step.foes.items():
            self.budget.spend(25)
            left, fallen = apply_losses(foes, losses)
            arrived = self._level(left)[step.then.without(fallen) if fallen else step.then]
            for loss, share in hero_losses:
                for life, chance in chances:
                    arrived[life - loss if life > loss else 0] += chance * share

    def _level(self, foes: Losses) -> Level:
        if foes not in self.levels:
            self.levels[foes] = defaultdict(self._empty)
            heappush(self.order, (-sum(foes), foes))
        return self.levels[foes]
