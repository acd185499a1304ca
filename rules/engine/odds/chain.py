"""A fight as a Markov chain: its situations, and the transitions between them."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.engine.fight.choices import Choice, StrengthHabit, Tactics
from rules.engine.fight.driver import ending_of
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import FightState
from rules.engine.odds.branching import Budget

UNHURT = 10**7
"""The placeholder Life of every standing fighter in a situation. Losing this much is a kill."""
USUAL = Tactics(strength=StrengthHabit.NEVER)

Losses = tuple[int, ...]
"""The Life that each fighter loses, in the fight's order of fighters."""
Harm = tuple[tuple[Losses, float], ...]
"""Each possible set of losses, with its chance."""
Simulation = Callable[[list[int], Random], tuple[Outcome, int]]
"""A function that plays a fight out, changing the given lives. Returns the ending and rounds."""


class Transition(NamedTuple):
    chance: float
    harm: Harm
    """The possible losses; empty if nobody is hurt."""
    then: "Situation"
    rounds: int


class Situation:
    """A fight's state without the Life totals, and optionally a choice that has been made."""

    def __init__(
        self, chain: "Chain", state: FightState[Any], choice: Choice | None = None
    ) -> None:
        self.chain, self.state, self.choice = chain, state, choice
        self.outcome = ending_of(state)
        self._without: dict[tuple[int, ...], Situation] = {}

    @cached_property
    def transitions(self) -> list[Transition]:
        return self.chain.transitions(self)

    @cached_property
    def simulation(self) -> Simulation | None:
        return self.chain.simulation(self)

    @cached_property
    def draw(self) -> Callable[[Random], tuple[Losses, "Situation", int]]:
        return self.chain.sampler(self)

    def without(self, fallen: tuple[int, ...]) -> "Situation":
        if fallen not in self._without:
            fighters = enumerate(self.state.fighters)
            left = tuple(
                replace(f, life=0, gone=False) if place in fallen else f for place, f in fighters
            )
            self._without[fallen] = self.chain.situation(
                self.chain.after_falls(replace(self.state, fighters=left))
            )
        return self._without[fallen]


class Chain(ABC):
    """One fight's situations, found as they are needed. Each kind of combat has a subclass."""

    def __init__(self, state: FightState[Any], budget: Budget) -> None:
        self.origin, self.budget = state, budget
        self._known: dict[Hashable, Situation] = {}

    def start(self, choice: Choice | None = None) -> Situation:
        if choice is None:
            return self.situation(self.origin)
        return Situation(self, self.simplify(self.origin), choice)

    def situation(self, state: FightState[Any]) -> Situation:
        state = self.simplify(state)
        known = self._known.get(key := self.key(state))
        if known is None:
            known = self._known[key] = Situation(self, state)
        return known

    @property
    def size(self) -> int:
        return len(self._known)

    def leads_to(self, state: FightState[Any]) -> bool:
        """Whether the state is one of the situations found so far, whatever its Life totals."""
        state = self.simplify(state)
        known = self._known.get(self.key(state))
        return known is not None and known.state == state

    @abstractmethod
    def simplify(self, state: Any) -> Any:
        """The state without the details that cannot affect the rest of the fight."""

    @abstractmethod
    def transitions(self, situation: Situation) -> list[Transition]:
        """The possible results of the next choice, when it is made by the usual tactics."""

    def key(self, state: Any) -> Hashable:
        return msgspec.msgpack.encode(state, order="deterministic")

    def after_falls(self, state: Any) -> Any:
        """The state made ready to continue after some fighters have fallen."""
        return state

    def simulation(self, situation: Situation) -> Simulation | None:
        """A function that plays on from here faster than by transitions; None if there is none."""
        return None

    def sampler(self, situation: Situation) -> Callable[[Random], tuple[Losses, Situation, int]]:
        return sampler_of(
            ((losses, transition.then, transition.rounds), transition.chance * chance)
            for transition in situation.transitions
            for losses, chance in transition.harm or (((), 1.0),)
        )


def sampler_of(weighted: Iterable[tuple[Any, float]]) -> Callable[[Random], Any]:
    results, chances = zip(*weighted, strict=True)
    bounds = list(accumulate(chances))[:-1]
    return lambda random: results[bisect(bounds, random.random())]


def usual_choice(situation: Situation) -> Choice:
    prompts = situation.state.prompts()
    choice = situation.choice or situation.state.suggest(prompts[0], USUAL)
    return next(each for each in prompts if each.actor == choice.actor).complete(choice)


def outcome_if_heroes_fall(state: FightState[Any]) -> Outcome:
    """The fight's outcome if every hero who is still standing falls."""
    fighters = tuple(
        replace(f, life=0) if f.on_party_side and f.standing else f for f in state.fighters
    )
    return FightState.outcome(replace(state, fighters=fighters)) or Outcome.LOST


def losses_between(before: FightState[Any], after: FightState[Any]) -> Losses:
    return tuple(
        was.life - now.life for was, now in zip(before.fighters, after.fighters, strict=True)
    )


def with_zero_at(losses: Losses, place: int) -> Losses:
    """The losses, with the one at that index set to 0."""
    return (*losses[:place], 0, *losses[place + 1 :])


def with_life_restored(after: FightState[Any], before: FightState[Any]) -> tuple[Any, ...]:
    pairs = zip(after.fighters, before.fighters, strict=True)
    return tuple(replace(now, life=was.life) for now, was in pairs)


def merge_transitions(
    results: Iterable[tuple[float, Losses, Situation]], rounds: int
) -> list[Transition]:
    """Merge the results that lead to the same situation into one transition.

    Results in which nobody is hurt get a transition of their own.
    """
    tallies: dict[tuple[Situation, bool], dict[Losses, float]] = defaultdict(dict)
    for chance, losses, then in results:
        tally = tallies[then, any(losses)]
        tally[losses] = tally.get(losses, 0) + chance
    transitions = []
    for (then, hurts), tally in tallies.items():
        total = sum(tally.values())
        harm = [(losses, chance / total) for losses, chance in tally.items()] if hurts else ()
        transitions.append(Transition(total, tuple(harm), then, rounds))
    return transitions


def apply_losses(lives: Sequence[int], losses: Losses) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The lives left after the losses, and the indexes of the fighters who have just fallen."""
    left, fallen = list(lives), []
    for place, loss in enumerate(losses):
        if loss and left[place]:
            left[place] = left[place] - loss if left[place] > loss else 0
            if not left[place]:
                fallen.append(place)
    return tuple(left), tuple(fallen)
