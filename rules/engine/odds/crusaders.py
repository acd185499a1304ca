"""The odds of C&K exchanges: plays the real rules, branching on each critical, hit and miss."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.dice import Dice, GivenDice, Roll
from rules.engine.fight.events import Total
from rules.engine.fight.fighter import Fighter, Wear
from rules.engine.fight.state import Play
from rules.engine.odds.branching import (
    Budget,
    EveryTotal,
    Path,
    Spread,
    all_outcomes,
    chance_to_beat,
    spread_of,
)
from rules.engine.odds.chain import (
    UNHURT,
    USUAL,
    Chain,
    Harm,
    Losses,
    Situation,
    Transition,
    losses_between,
    usual_choice,
)
from rules.engine.options import Criticals
from rules.engine.systems.crusaders import blows, turns
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import Blow, CrusadersState

OpenRoll = tuple[int, bool]
"""A roll whose faces are undecided: its number of dice, and whether criticals are ruled out."""


class DuelChain(Chain):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.harms: dict[Hashable, Harm] = {}

    def simplify(self, state: Any) -> Any:
        fighters = tuple(map(simplify_fighter, state.fighters))
        return replace(state, fighters=fighters, round=min(state.round, 1))

    def transitions(self, situation: Situation) -> list[Transition]:
        state: Any = situation.state
        choice = usual_choice(situation) if state.actor else None

        def run(path: Path) -> BranchingPlay:
            play = BranchingPlay(state, path, self)
            if choice is None:
                turns.begin(play)
                return play
            state.resolve(play, choice)
            if play.state.blow:
                (prompt,) = play.state.prompts()
                play.state.resolve(play, play.state.suggest(prompt, USUAL))
            return play

        def rounds(after: Any) -> int:
            """The rounds that this step adds.

            A round counts only once it is played, since the attack before it may end the fight.
            """
            return opens_round(state) + max(0, int(after.round - state.round) - opens_round(after))

        return [
            Transition(chance, play.harm, self.situation(play.state), rounds(play.state))
            for chance, play in all_outcomes(run, self.budget)
        ]

    def after_falls(self, state: Any) -> Any:
        play = Play(state, GivenDice([6, 1] * 2))
        if not state.outcome():
            state.resume_after_ruling(play)
        return play.state


class OpenRollPlay(Play[Any]):
    """A play that leaves rolls undecided, and branches when the rules compare them."""

    def __init__(self, state: Any, path: Path) -> None:
        super().__init__(state, _EitherSideFirst(path))
        self.path = path
        self._open: list[tuple[Roll, OpenRoll]] = []

    def roll(self, fighter: Fighter, code: DieCode, what: str) -> Roll:
        critical = what == blows.ATTACK and self.state.options.criticals == Criticals.AUTOMATIC
        if critical := critical and code.dice > 1:
            rare = 6.0**-code.dice
            if face := self.path.pick([(0, 1 - 2 * rare), (1, rare), (6, rare)]):
                return Roll(code, (face,) * code.dice)
        roll = Roll(code, (3,) * code.dice)
        self._open.append((roll, (code.dice, critical)))
        return roll

    def contest(self, total: Total, against: Total) -> bool:
        (own, bonus), (other, malus) = self._parts(total), self._parts(against)
        chance = _chance(own, bonus - malus, other)
        return self.path.pick([(True, chance), (False, 1 - chance)])

    def _parts(self, total: Total) -> tuple[OpenRoll, int]:
        """Split a total into its undecided dice and the sum of its known parts."""
        for roll, dice in self._open:
            if roll is total.roll:
                return dice, roll.code.pips + total.bonus.value
        return (0, False), total.value


class BranchingPlay(OpenRollPlay):
    """It also keeps the damage apart, as a spread of losses."""

    def __init__(self, state: Any, path: Path, chain: DuelChain) -> None:
        super().__init__(state, path)
        self.chain = chain
        self.harm: Harm = ()

    def run_damage_step(self, step: Callable[[Play[Any], Any], None], cause: Blow) -> None:
        critical = bool(cause.total.roll and cause.total.roll.shows_only(6))
        key = (cause.attacker, cause.target, cause.attack.key, cause.manner, critical)
        if key not in self.chain.harms:
            self.chain.harms[key] = _harm(
                self.state, lambda play: step(play, cause), self.chain.budget
            )
        self.harm = self.chain.harms[key]


class _EitherSideFirst(Dice):
    """Dice for initiative only. Ties are rolled again, so each side has an even chance."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        return [3 if len(self.rolls) % 2 else self.path.pick([(6, 0.5), (1, 0.5)])]


def opens_round(state: CrusadersState) -> bool:
    return state.turn == state.first and state.acted == {state.actor} and not state.attacks_made


def simplify_fighter(fighter: CrusaderFighter) -> CrusaderFighter:
    wear = Wear(broken=tuple(sorted(fighter.wear.broken)), spent=tuple(sorted(fighter.wear.spent)))
    return replace(fighter, life=UNHURT if fighter.life else 0, wear=wear)


def _harm(state: Any, step: Callable[[Play[Any]], None], budget: Budget) -> Harm:
    def run(path: Path) -> Losses:
        play = Play(state, EveryTotal(path))
        step(play)
        return losses_between(state, play.state)

    tally: dict[Losses, float] = defaultdict(float)
    for chance, losses in all_outcomes(run, budget):
        tally[losses] += chance
    return tuple(tally.items())


@lru_cache(maxsize=4096)
def _chance(own: OpenRoll, lead: int, other: OpenRoll) -> float:
    return chance_to_beat(_spread(*own), lead, _spread(*other))


def _spread(dice: int, uncritical: bool) -> Spread:
    if not uncritical:
        return spread_of(dice)
    (_, rare), *ordinary, _ = spread_of(dice)
    return tuple((total, chance / (1 - 2 * rare)) for total, chance in ordinary)
