"""The odds of Gamebook rounds: plays the real rules with every total of the dice."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.engine.checks import chance_below
from rules.engine.dice import Dice
from rules.engine.fight.choices import Action, Choice
from rules.engine.fight.fighter import Wear
from rules.engine.fight.gamebook import CHECK_COST, GamebookFight, GamebookFighter
from rules.engine.fight.state import Play
from rules.engine.odds.branching import Budget, EveryTotal, Path, all_outcomes
from rules.engine.odds.chain import (
    UNHURT,
    Chain,
    Losses,
    Situation,
    Transition,
    losses_between,
    merge_transitions,
    usual_choice,
    with_life_restored,
    with_zero_at,
)

PLACEHOLDER_STRENGTH = 10
"""Every hero's Strength in a situation. `FACES` has rolls that pass and fail against it."""
FACES = {None: (), True: (1, 1, 1), False: (6, 6, 6)}
SHOWN_ONLY = ("last_band", "last_column")
_LEFT_OUT = {"round": 0, "began_round": (), **dict.fromkeys(SHOWN_ONLY)}
"""The fields of a state that cannot affect the odds, each with a placeholder."""

Result = tuple[float, Losses, Situation]


class HeroOption(NamedTuple):
    """Something that the hero can do after seeing a roll: its results, and its Strength cost."""

    results: tuple[Result, ...]
    cost: int = 0


class RoundResult(NamedTuple):
    """One result of a round's dice, with the options that the hero then has."""

    chance: float
    hero_loses: int
    replies: tuple[HeroOption, ...]


class PassOrFail(Dice):
    """Dice that branch into a pass and a fail, for a step whose only roll is a Strength check."""

    def __init__(self, path: Path, strength: int) -> None:
        super().__init__()
        self.path, self.strength = path, strength

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        return list(FACES[self.path.pick(_check_results(self.strength))])


class GamebookChain(Chain):
    def __init__(self, state: GamebookFight, budget: Budget) -> None:
        super().__init__(state, budget)
        self._played: dict[tuple[Situation, bool | None], list[Result]] = {}
        self._shown = {k: v for k, v in _LEFT_OUT.items() if k in state.__struct_fields__}

    @property
    def size(self) -> int:
        return max(super().size, len(self._played))

    def simplify(self, state: Any) -> Any:
        return replace(state, fighters=tuple(map(_simplify_fighter, state.fighters)), **self._shown)

    def transitions(self, situation: Situation) -> list[Transition]:
        choice = usual_choice(situation)
        rounds = int(not getattr(situation.state, "deciding", ()))
        if choice.action != Action.CHECK:
            return merge_transitions(self.played(situation, None), rounds)
        return merge_transitions(
            self.checked(situation, self.origin.fighter(choice.actor).strength), rounds
        )

    def plans(self, situation: Situation, hero: int, strength: int) -> list[list[RoundResult]]:
        """For best play: the round's results for each thing the hero can do before rolling."""
        plans = [(self.played(situation, None), 0)]
        if strength:
            plans.append((self.checked(situation, strength), CHECK_COST))
        return [
            [
                RoundResult(
                    chance,
                    losses[hero],
                    (HeroOption(((1.0, with_zero_at(losses, hero), then),), cost),),
                )
                for chance, losses, then in results
            ]
            for results, cost in plans
        ]

    def checked(self, situation: Situation, strength: int) -> list[Result]:
        return [
            (share * chance, losses, then)
            for passed, share in _check_results(strength)
            for chance, losses, then in self.played(situation, passed)
        ]

    def played(self, situation: Situation, passed: bool | None) -> list[Result]:
        """The results of a round whose Strength check passes, fails or (None) is not made."""
        if (situation, passed) not in self._played:
            state, choice = situation.state, usual_choice(situation)
            if passed is not None:
                choice = Choice(choice.actor, Action.CHECK, choice.target, choice.weapon)

            def run(path: Path) -> Any:
                play = Play(state, EveryTotal(path, FACES[passed]))
                state.resolve(play, choice)
                return play.state

            self._played[situation, passed] = [
                (
                    chance,
                    losses_between(state, after),
                    self.situation(replace(after, fighters=with_life_restored(after, state))),
                )
                for chance, after in all_outcomes(run, self.budget)
            ]
        return self._played[situation, passed]


def _check_results(strength: int) -> list[tuple[bool, float]]:
    success = float(chance_below(strength))
    return [each for each in ((True, success), (False, 1 - success)) if each[1]]


def _simplify_fighter(fighter: GamebookFighter) -> GamebookFighter:
    return replace(
        fighter,
        life=UNHURT if fighter.life else 0,
        strength=PLACEHOLDER_STRENGTH if fighter.on_party_side else fighter.strength,
        wear=_UNWORN,
        conditions=(),
    )


_UNWORN = Wear()
