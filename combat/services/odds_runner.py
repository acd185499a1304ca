"""Works out odds a slice of time at a time, so that no request holds a worker for long.

Partial results are kept in the database's cache. A page shows them and asks again, and any server
can go on from there. Play comes first: the work pauses while the worker has any other request to
answer.
"""

from collections.abc import Callable, Sequence
from hashlib import sha256
from threading import Lock, get_ident
from time import monotonic, sleep
from typing import Any, NamedTuple

import msgspec
from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.db import transaction
from django.dispatch import receiver

from rules.engine.fight.choices import Choice
from rules.engine.fight.state import FightState
from rules.engine.odds.forecast import Forecast
from rules.engine.odds.result import Odds

SLICE_SECONDS = 0.4
FIRST_LOOK_SECONDS = 0.03
WORTH_KEEPING_SECONDS = 0.03
GIVE_WAY_SECONDS = 0.002
KEEP_SECONDS = 24 * 60 * 60

# Only one thread of a worker works out odds at a time, which leaves the others free for play.
_working = Lock()
_serving: set[int] = set()
"""The threads that are answering a request."""


@receiver(request_started)
def _begin_serving(**kwargs: Any) -> None:
    _serving.add(get_ident())


@receiver(request_finished)
def _end_serving(**kwargs: Any) -> None:
    _serving.discard(get_ident())


class OddsQuestion(NamedTuple):
    state: FightState[Any]
    choice: Choice | None = None
    best_play: bool = False

    @property
    def key(self) -> str:
        return f"odds:{sha256(msgspec.msgpack.encode(self, order='deterministic')).hexdigest()}"


class OddsRunner:
    """Works out odds within one request's share of time."""

    def __init__(self, charge: Callable[[], object] | None = None) -> None:
        self.charge = charge
        """If given, it is called before any work, which it may forbid by raising."""
        self.deadline = monotonic() + SLICE_SECONDS
        self.pending = False
        """Whether asking again would give more."""
        self.crowded_out = False
        self._latest: Forecast | None = None

    @property
    def ask_again_in(self) -> int:
        """The milliseconds that the page should wait before it asks again.

        A request that found the worker busy with odds waits longer, so as not to hold that work up.
        """
        return 2000 if self.crowded_out else 200

    def ask(self, questions: Sequence[OddsQuestion]) -> list[Odds | None]:
        """Return the odds so far for each question, or None where there are none yet.

        Every question gets a rough answer before any gets a precise one.
        """
        keys = [question.key for question in questions]
        known = {k: msgspec.msgpack.decode(v, type=Odds) for k, v in cache.get_many(keys).items()}
        unsettled = {k: q for k, q in zip(keys, questions, strict=True) if not _final(known.get(k))}
        began, fresh = monotonic(), {}
        if unsettled and _working.acquire(blocking=False):
            try:
                if self.charge is not None:
                    self.charge()
                fresh = self._work(unsettled, known)
            finally:
                _working.release()
        elif unsettled:
            self.crowded_out = True
        answers = [fresh.get(key) or known.get(key) for key in keys]
        self.pending |= not all(map(_final, answers))
        if fresh and (self.pending or monotonic() - began > WORTH_KEEPING_SECONDS):
            with transaction.atomic():
                cache.set_many(
                    {k: msgspec.msgpack.encode(v) for k, v in fresh.items()}, KEEP_SECONDS
                )
        return answers

    def _work(self, questions: dict[str, OddsQuestion], known: dict[str, Odds]) -> dict[str, Odds]:
        fresh: dict[str, Odds] = {}

        def has_time() -> bool:
            """True until there is a first result, so that even a slow machine makes progress."""
            return not fresh or monotonic() < self.deadline

        for key, question in questions.items():
            if key not in known and has_time():
                exact = self._forecast(question).exact(
                    question.choice, best_play=question.best_play
                )
                fresh[key] = exact or self._refine(question, None, monotonic() + FIRST_LOOK_SECONDS)
        rough = {
            k: odds for k in questions if (odds := fresh.get(k) or known.get(k)) and not odds.final
        }
        for key in sorted(rough, key=lambda key: -rough[key].margin):
            if has_time():
                fresh[key] = self._refine(questions[key], rough[key], self.deadline)
        return fresh

    def _refine(self, question: OddsQuestion, so_far: Odds | None, until: float) -> Odds:
        own = {get_ident()}

        def enough() -> bool:
            while not _serving <= own and monotonic() < until:
                sleep(GIVE_WAY_SECONDS)
            return monotonic() >= until

        return self._forecast(question).estimate(question.choice, so_far, enough)

    def _forecast(self, question: OddsQuestion) -> Forecast:
        if self._latest is None or self._latest.state is not question.state:
            self._latest = Forecast(question.state)
        return self._latest


def _final(odds: Odds | None) -> bool:
    return odds is not None and odds.final
