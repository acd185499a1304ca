"""Works on the odds of several fights for a slice of time, going on from what is known."""

from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from math import inf
from time import monotonic
from typing import Any, NamedTuple

import msgspec

from rules.engine.fight.choices import Choice
from rules.engine.fight.state import FightState
from rules.engine.odds.chain import Chain
from rules.engine.odds.forecast import Forecast
from rules.engine.odds.result import Odds

FIRST_LOOK_SECONDS = 0.03
ROUGH_RUNS = 100
"""These give any estimate a margin within `TOO_ROUGH`."""
MOST_SITUATIONS = 10_000


class OddsQuestion(NamedTuple):
    state: FightState[Any]
    choice: Choice | None = None
    best_play: bool = False

    @property
    def key(self) -> str:
        return f"odds:{sha256(msgspec.msgpack.encode(self, order='deterministic')).hexdigest()}"


class RecentFights:
    """Makes forecasts that go on from those of the same fighters. It is for one thread."""

    def __init__(self) -> None:
        self._chains: dict[tuple[str, ...], Chain] = {}

    def forecast(self, state: FightState[Any]) -> Forecast:
        forecast, fighters = Forecast(state), tuple(fighter.id for fighter in state.fighters)
        earlier = self._chains.pop(fighters, None)
        if earlier and earlier.size <= MOST_SITUATIONS:
            forecast.go_on_from(earlier)
        # Each counts for ten more, so that empty ones are forgotten too.
        while sum(chain.size + 10 for chain in self._chains.values()) > MOST_SITUATIONS:
            del self._chains[next(iter(self._chains))]
        if forecast.can_be_gone_on_from:
            self._chains[fighters] = forecast.chain
        return forecast


def work_slice(
    questions: Mapping[str, OddsQuestion],
    known: Mapping[str, Odds],
    seconds: float,
    *,
    roughly: bool = False,
    recent: RecentFights | None = None,
) -> dict[str, Odds]:
    """Return the odds that it has added or improved, by key.

    Every question gets a rough answer before any gets a precise one. However short the slice, at
    least one answer improves. With `roughly`, it stops once they can all be shown.
    """
    deadline = monotonic() + seconds
    fresh: dict[str, Odds] = {}
    latest: Forecast | None = None

    def forecast_of(question: OddsQuestion) -> Forecast:
        nonlocal latest
        if latest is None or latest.state is not question.state:
            latest = recent.forecast(question.state) if recent else Forecast(question.state)
        return latest

    def estimate(question: OddsQuestion, so_far: Odds | None, until: float) -> Odds:
        runs, most = count(so_far.runs + 1 if so_far else 1), ROUGH_RUNS if roughly else inf
        return forecast_of(question).estimate(
            question.choice, so_far, lambda: next(runs) >= most or monotonic() >= until
        )

    def has_time() -> bool:
        return not fresh or monotonic() < deadline

    for key, question in questions.items():
        if key not in known and has_time():
            exact = forecast_of(question).exact(question.choice, best_play=question.best_play)
            first_look = min(deadline, monotonic() + FIRST_LOOK_SECONDS)
            fresh[key] = exact or estimate(question, None, first_look)
    rough = {key: odds for key, odds in {**known, **fresh}.items() if not odds.final}
    for key in sorted(rough, key=lambda key: -rough[key].margin):
        if has_time() and not (roughly and rough[key].is_telling):
            fresh[key] = estimate(questions[key], rough[key], deadline)
    return fresh
