"""Estimates odds by playing a fight many times. Each run is seeded, so the figures never vary."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from rules.engine.fight.driver import QUIET_ROUNDS
from rules.engine.fight.events import Outcome
from rules.engine.odds.branching import TooMuchWorkError
from rules.engine.odds.chain import Losses, Situation, apply_losses
from rules.engine.odds.result import Odds


def estimate(start: Situation, lives: Losses, so_far: Odds, enough: Callable[[], bool]) -> Odds:
    """Add runs of a chain until the estimate is final, or `enough` says to stop for now."""
    heroes = [place for place, fighter in enumerate(start.state.fighters) if fighter.is_player]

    def run(random: Random) -> tuple[Outcome, int, int]:
        outcome, rounds, left = _play_out(start, lives, random)
        return outcome, rounds, sum([left[place] for place in heroes])

    return add_runs(run, so_far, enough)


def add_runs(
    run: Callable[[Random], tuple[Outcome, int, int]], so_far: Odds, enough: Callable[[], bool]
) -> Odds:
    """Tally more fights. `run` plays one, and returns its ending, its rounds and the Life left."""
    endings, life_left = defaultdict(float, so_far.endings), defaultdict(float, so_far.life_tally)
    odds = replace(so_far, endings=endings, life_tally=life_left)
    random = Random()
    while True:
        random.seed(odds.runs)
        try:
            outcome, rounds, life = run(random)
        except TooMuchWorkError:
            odds = replace(odds, too_large=odds.runs == so_far.runs)
            break
        endings[outcome] += 1
        life_left[life] += 1
        odds = replace(odds, runs=odds.runs + 1, round_tally=odds.round_tally + rounds)
        if enough() or odds.final:
            break
    return replace(odds, endings=dict(endings), life_tally=dict(life_left))


def _play_out(situation: Situation, lives: Losses, random: Random) -> tuple[Outcome, int, Losses]:
    rounds = last_wound = 0
    while not situation.outcome:
        if simulate := situation.simulation:
            left = list(lives)
            outcome, more = simulate(left, random)
            return outcome, rounds + more, tuple(left)
        losses, situation, taken = situation.draw(random)
        rounds += taken
        if any(losses):
            last_wound, (lives, fallen) = rounds, apply_losses(lives, losses)
            situation = situation.without(fallen) if fallen else situation
        elif rounds - last_wound >= QUIET_ROUNDS:
            return Outcome.STALEMATE, last_wound, lives
    return situation.outcome, rounds, lives
