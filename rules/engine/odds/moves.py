"""Lists what one move of any fight can do, by playing it in the engine once for each branch.

A move is played with no regard to Life totals. It branches at each wound on whether the victim
falls, so one list serves every state that differs only in those totals.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.derived import Derived, number
from rules.engine.dice import Roll
from rules.engine.fight import driver
from rules.engine.fight.events import Total
from rules.engine.fight.fighter import Fighter, Side, Wear
from rules.engine.fight.state import FightState, Hitters, Play
from rules.engine.odds.branching import EveryTotal, Path, TooMuchWorkError, spread_of
from rules.engine.odds.chain import UNHURT, USUAL
from rules.engine.odds.crusaders import OpenRollPlay
from rules.engine.systems import standard
from rules.engine.systems.crusaders import blows
from rules.engine.systems.crusaders.fighters import DEFENCES, CrusaderFighter
from rules.engine.systems.crusaders.state import CrusadersState

MOST_COMPARISONS = 1_000_000
"""For one round of Standard combat, in which all the totals are compared at once."""


class LifeChange(NamedTuple):
    place: int
    points: int
    """Below 0 for a wound."""
    fells: bool


def everyone(state: FightState[Any]) -> tuple[Fighter, ...]:
    """The fighters, then those who wait. Each keeps their place in this for the whole fight."""
    return (*state.fighters, *state.waiting)


def simplified(state: FightState[Any]) -> FightState[Any]:
    """The state without Life totals, and without what cannot matter later."""
    counts_rounds = state.story and state.story.ends_after is not None
    now = state.round if counts_rounds else min(state.round, 1)
    fallen = {each.id for each in state.fighters if not each.life}

    def simple(fighter: Any) -> Any:
        is_out = not (fighter.life or fighter.is_player)
        wear = Wear(
            broken=() if is_out else tuple(sorted(fighter.wear.broken)),
            spent=tuple(sorted(fighter.wear.spent)),
            drained=tuple(sorted(fighter.wear.drained, key=repr)),
        )
        target = "" if is_out or fighter.target in fallen else fighter.target
        fighter = replace(fighter, life=UNHURT if fighter.life else 0, wear=wear, target=target)
        if not isinstance(state, CrusadersState):
            return fighter
        return replace(
            fighter,
            powers_used=() if is_out else _powers_used(state, fighter, now),
            traded=frozenset() if is_out else fighter.traded - fallen,
            engaged=frozenset() if is_out else fighter.engaged - fallen,
        )

    fighters, waiting = tuple(map(simple, state.fighters)), tuple(map(simple, state.waiting))
    state = replace(state, fighters=fighters, waiting=waiting, round=now)
    if not isinstance(state, CrusadersState):
        return state
    is_timed = counts_rounds or any(each.abilities.powers for each in everyone(state))
    # The sides just take turns, unless something counts the rounds.
    return replace(
        state, acted=state.acted - fallen, first=state.first if is_timed else Side.HEROES
    )


def _powers_used(
    state: CrusadersState, fighter: CrusaderFighter, now: int
) -> tuple[tuple[int, int], ...]:
    """Last uses that leave each power as long to wait, if the round is `now`."""
    waits = ((place, state.rounds_until_ready(fighter, place)) for place, _ in fighter.powers_used)
    return tuple(
        (place, 0 if wait is None else now + wait - fighter.abilities.powers[place].every)
        for place, wait in waits
        if wait != 0
    )


def play_move(
    state: FightState[Any], path: Path, *, is_first: bool
) -> tuple[tuple[LifeChange, ...], FightState[Any]]:
    """Begin the fight, or make the usual choices until no blow is on its way."""
    play = (_CrusadersPlay if isinstance(state, CrusadersState) else _GamebookPlay)(state, path)
    if is_first:
        state.begin(play)
    else:
        _choose(play)
    driver.end_if_over(play)
    while play.state.is_mid_blow and not play.state.outcome():
        _choose(play)
        driver.end_if_over(play)
    return tuple(play.changes), play.state


def _choose(play: Play[Any]) -> None:
    prompt = play.state.prompts()[0]
    play.state.resolve(play, prompt.complete(play.state.suggest(prompt, USUAL)))


class _NotesLife(Play[Any]):
    path: Path
    changes: tuple[LifeChange, ...] = ()

    def wound(self, victim_id: str, damage: Derived, *details: Any, **named: Any) -> None:
        victim = self.state.fighter(victim_id)
        if victim.life and damage.value > 0:
            # Both branches keep the whole chance, as any real Life total fits just one of them.
            fells = damage.value >= victim.max_life or self.path.pick([(False, 1), (True, 1)])
            self._note(victim, -min(damage.value, victim.max_life), fells=fells)
            damage = number("", victim.life) if fells else damage
        super().wound(victim_id, damage, *details, **named)

    def heal(self, fighter_id: str, points: int, *details: Any, **named: Any) -> None:
        if points > 0:
            self._note(self.state.fighter(fighter_id), points, fells=False)

    def _note(self, fighter: Fighter, points: int, *, fells: bool) -> None:
        self.changes += (LifeChange(self.state.fighters.index(fighter), points, fells),)


class _CrusadersPlay(_NotesLife, OpenRollPlay):
    def roll(self, fighter: Any, code: DieCode, what: str) -> Roll:
        """A roll stays undecided only if the rules compare it once, and do no more with it."""
        strikes_all = any(each.on_all for each in (*fighter.attacks, *fighter.abilities.powers))
        if not strikes_all if what == blows.ATTACK else what in [each.label for each in DEFENCES]:
            return super().roll(fighter, code, what)
        return EveryTotal(self.path).roll(code)


class _GamebookPlay(_NotesLife):
    def __init__(self, state: Any, path: Path) -> None:
        super().__init__(state, EveryTotal(path))
        self.path = path

    def roll(self, fighter: Fighter, code: DieCode, what: str) -> Roll:
        if isinstance(self.state, standard.StandardFight):
            return Roll(code, (1,) * code.dice)
        return super().roll(fighter, code, what)

    def compare_all(
        self, rule: Hitters, aims: dict[str, str], totals: dict[str, Total]
    ) -> list[str]:
        bonuses = tuple((each, total.bonus.value) for each, total in totals.items())
        return list(self.path.pick(_who_hits(rule, tuple(aims.items()), bonuses)))


@lru_cache(maxsize=1024)
def _who_hits(
    rule: Hitters, targets: tuple[tuple[str, str], ...], bonuses: tuple[tuple[str, int], ...]
) -> list[tuple[tuple[str, ...], float]]:
    """Each set of fighters who may hit in a round of Standard combat, with its chance.

    Only the rolls of those who are attacked are listed. Given them, the others are independent.
    """
    aims, bonus, rolls = dict(targets), dict(bonuses), spread_of(standard.ATTACK.dice)
    attacked = list(dict.fromkeys(aims.values()))
    others = [each for each in aims if each not in attacked]
    if len(rolls) ** len(attacked) * 2 ** len(others) > MOST_COMPARISONS:
        raise TooMuchWorkError

    @lru_cache
    def ways(each: str, against: int) -> tuple[tuple[bool, float], ...]:
        verdicts: dict[bool, float] = defaultdict(float)
        for roll, chance in rolls:
            totals = {each: roll + bonus[each], aims[each]: against}
            verdicts[bool(rule({each: aims[each]}, totals))] += chance
        return tuple(verdicts.items())

    found: dict[tuple[str, ...], float] = defaultdict(float)
    for thrown in product(rolls, repeat=len(attacked)):
        totals = {
            each: roll + bonus[each] for each, (roll, _) in zip(attacked, thrown, strict=True)
        }
        sure = rule({each: aims[each] for each in attacked}, totals)
        for verdicts in product(*(ways(each, totals[aims[each]]) for each in others)):
            hit = {*sure, *(each for each, (hits, _) in zip(others, verdicts, strict=True) if hits)}
            chance = prod(share for _, share in (*thrown, *verdicts))
            found[tuple(each for each in aims if each in hit)] += chance
    return list(found.items())
