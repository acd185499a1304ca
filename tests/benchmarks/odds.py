"""The solver against icepool, and how it grows with Life. Every run starts with empty caches."""

import tracemalloc
from functools import partial
from math import inf
from statistics import median
from time import perf_counter

from icepool import d6

from rules.engine.odds.best_play import BestPlay
from rules.engine.odds.forecast import Forecast
from tests.benchmarks.timing import report
from tests.engine import oracles
from tests.engine.table import SWORD, Table, caches, clear_caches, encounter, foe, hero

FOES = ((7, 6, 2), (8, 8, 3), (9, 10, 3))


def three_foes(scale=1):
    foes = (foe(skill=skill, life=life * scale, damage=damage) for skill, life, damage in FOES)
    own = hero(SWORD, skill=11, life=14 * scale, strength=13)
    return Table.gamebook("standard", own, encounter(*foes)).state


def cold_seconds(work, repeats):
    remembered, times = caches(), []
    for _ in range(repeats):
        clear_caches(remembered)
        d6._sum_cache.clear()
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def solve(state, best_play=False):
    return Forecast(state, inf).exact(best_play=best_play)


def states(state):
    forecast = Forecast(state, inf)
    best = BestPlay(forecast.chain, 0, forecast.lives)
    best.chance(13)
    return len(best.values) * forecast.lives[0]


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run():
    small, large = three_foes(), three_foes(10)
    model = partial(oracles.standard, 11, 14, 4, FOES)
    assert abs(model() - solve(small).win) < 1e-12
    # In turns, for the machine's speed drifts.
    speed = median(
        cold_seconds(model, 1) / cold_seconds(partial(solve, small), 21) for _ in range(15)
    )
    report("icepool against the solver, three foes in Standard", speed, "at least 100")
    little, much = (partial(solve, state, best_play=True) for state in (small, large))
    report("Ten times the Life, with best play: states", states(large) / states(small))
    report("  time", cold_seconds(much, 3) / cold_seconds(little, 21), "no more than states")
    report("  memory", peak_bytes(much) / peak_bytes(little), "no more than states")
    print(f"  at most {peak_bytes(much) / 1e6:.1f} MB allocated (target: under 200)")
