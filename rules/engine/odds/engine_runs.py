"""Estimates odds by playing whole fights in the engine, for those that no chain can follow."""

from random import Random
from typing import Any

from rules.engine.dice import RandomDice
from rules.engine.fight import driver, story
from rules.engine.fight.choices import Choice
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import FightState, Play
from rules.engine.odds.branching import TooMuchWorkError
from rules.engine.odds.chain import USUAL

TOLERANCE = 0.02
"""Such a fight takes far longer to play than one in a chain, so a wider margin has to do."""
MOST_WORK = 40_000
"""The most moves in one fight, times its fighters."""


def play_in_engine(
    start: FightState[Any], choice: Choice | None, random: Random
) -> tuple[Outcome, int, int]:
    """Play a fight out. Returns its ending, its rounds, and the Life left to the players.

    It counts as won if the foes break it off for their wounds.
    """
    state, outcome, rounds = play_to_end(start, choice, random)
    if outcome == Outcome.BROKEN_OFF and story.have_foes_had_enough(state):
        outcome = Outcome.WON
    return outcome, rounds, sum(fighter.life for fighter in state.fighters if fighter.is_player)


def play_to_end(
    start: FightState[Any], choice: Choice | None, random: Random
) -> tuple[FightState[Any], Outcome, int]:
    """Play a fight out by the usual tactics. Returns its last state, its ending and its rounds."""
    play = Play(start, RandomDice(random))
    if not (start.round or start.outcome()):
        start.begin(play)
        driver.end_if_over(play)
    if choice:
        driver.choose(play, choice)
    lull = driver.lull_so_far(play.state)
    for _ in range(MOST_WORK // len(start.fighters)):
        state = play.state
        is_stuck = state.round - lull.since >= driver.QUIET_ROUNDS
        if outcome := state.outcome() or (is_stuck and Outcome.STALEMATE):
            last = lull.since if is_stuck else state.round
            return state, outcome, last - start.round
        prompt = state.prompts()[0]
        state.resolve(play, prompt.complete(state.suggest(prompt, USUAL)))
        if play.state.round != state.round or state.story:
            driver.end_if_over(play)
        lull = driver.lull_after(lull, play.state)
        play.events.clear()
    raise TooMuchWorkError
