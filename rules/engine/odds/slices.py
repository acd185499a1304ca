"""Works on the odds of several fights for a slice of time, going on from what is known."""

from collections.abc import Mapping
from hashlib import sha256
from time import monotonic
from typing import Any, NamedTuple

import msgspec

from rules.engine.fight.choices import Choice
from rules.engine.fight.state import FightState
from rules.engine.odds.forecast import Forecast
from rules.engine.odds.result import Odds

FIRST_LOOK_SECONDS = 0.03


class OddsQuestion(NamedTuple):
    state: FightState[Any]
    choice: Choice | None = None
    best_play: bool = False

    @property
    def key(self) -> str:
        return f"odds:{sha256(msgspec.msgpack.encode(self, order='deterministic')).hexdigest()}"


def work_slice(
    questions: Mapping[str, OddsQuestion], known: Mapping[str, Odds], seconds: float
) -> dict[str, Odds]:
    """Return the odds that it has added or improved, by key.

    Every question gets a rough answer before any gets a precise one. However short the slice, at
    least one answer improves.
    """
    deadline = monotonic() + seconds
    fresh: dict[str, Odds] = {}
    latest: Forecast | None = None

    def forecast_of(question: OddsQuestion) -> Forecast:
        nonlocal latest
        if latest is None or latest.state is not question.state:
            latest = Forecast(question.state)
        return latest

    def estimate(question: OddsQuestion, so_far: Odds | None, until: float) -> Odds:
        return forecast_of(question).estimate(question.choice, so_far, lambda: monotonic() >= until)

    def has_time() -> bool:
        return not fresh or monotonic() < deadline

    for key, question in questions.items():
        if key not in known and has_time():
            exact = forecast_of(question).exact(question.choice, best_play=question.best_play)
            first_look = min(deadline, monotonic() + FIRST_LOOK_SECONDS)
            fresh[key] = exact or estimate(question, None, first_look)
    rough = {key: odds for key, odds in {**known, **fresh}.items() if not odds.final}
    for key in sorted(rough, key=lambda key: -rough[key].margin):
        if has_time():
            fresh[key] = estimate(questions[key], rough[key], deadline)
    return fresh
