"""Gives the odds that are known so far, and has the pool work on the rest.

Results are kept in the database's cache, so any server can show them or go on from them. A claim
in the same cache keeps two from working on the same questions at once.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures.process import BrokenProcessPool
from enum import Enum, auto
from functools import cached_property, partial
from hashlib import sha256

import msgspec
from django.core.cache import cache
from django.db import Error, connection, transaction

from combat.services.odds_pool import POOL, Slice
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion

KEEP_SECONDS = 24 * 60 * 60
CLAIM_SECONDS = 20
"""How long the claim of a worker that has died stays in the way."""

logger = logging.getLogger(__name__)


class WhenBusy(Enum):
    """What is asked of a pool that has other work. A fight's odds soon go stale, so ask less."""

    IN_FULL = auto()
    ROUGHLY = auto()
    """Only enough for a figure to be shown."""
    WAIT = auto()


class OddsRunner:
    """Asks for one request's odds."""

    def __init__(
        self,
        charge: Callable[[], object] | None = None,
        on_pending: Callable[[str], object] | None = None,
    ) -> None:
        self.charge = charge
        """If given, it is called before any work, which it may forbid by raising."""
        self.on_pending = on_pending
        """It is given the claim of each slice that is under way. Without it, `ask` waits."""
        self.pending = False
        """Whether asking again would give more."""
        self.crowded_out = False

    @property
    def ask_again_in(self) -> int:
        """The milliseconds that the page should wait before it asks again."""
        if self.crowded_out:
            return 5000 if POOL.is_full else 2000
        return 200

    def ask(
        self, questions: Sequence[OddsQuestion], when_busy: WhenBusy = WhenBusy.IN_FULL
    ) -> list[Odds | None]:
        """Return the odds so far for each question, or None where there are none yet."""
        keys = [question.key for question in questions]
        known = {k: msgspec.msgpack.decode(v, type=Odds) for k, v in cache.get_many(keys).items()}
        unsettled = {k: q for k, q in zip(keys, questions, strict=True) if not _final(known.get(k))}
        if unsettled:
            so_far = {key: known[key] for key in unsettled.keys() & known}
            known |= self._work(
                unsettled, so_far, when_busy if self._was_busy else WhenBusy.IN_FULL
            )
        answers = [known.get(key) for key in keys]
        self.pending |= not all(map(_final, answers))
        return answers

    @cached_property
    def _was_busy(self) -> bool:
        """Whether the pool had work before this request gave it any."""
        return self.on_pending is not None and POOL.is_busy

    def _work(
        self, questions: dict[str, OddsQuestion], known: dict[str, Odds], wanted: WhenBusy
    ) -> dict[str, Odds]:
        """Start a slice unless somebody has. Return its results, if this runner waits for them."""
        claim = f"odds-claim:{sha256(' '.join(questions).encode()).hexdigest()}"
        if claim not in cache:
            roughly = wanted == WhenBusy.ROUGHLY
            can_be_shown = all(key in known and known[key].is_telling for key in questions)
            if POOL.is_full or wanted == WhenBusy.WAIT or (roughly and can_be_shown):
                self.crowded_out = True
                return {}
            if self.charge is not None:
                self.charge()
            if cache.add(claim, True, CLAIM_SECONDS):
                work = POOL.submit(questions, known, roughly=roughly)
                if self.on_pending is None:
                    return _keep_results(claim, work)
                work.add_done_callback(partial(_keep_results_later, claim))
            elif claim not in cache:
                self.crowded_out = True
                return {}
        if self.on_pending is not None:
            self.on_pending(claim)
        return {}


def open_claims(claims: Collection[str]) -> dict[str, object]:
    """Those of the claims whose slices are still under way."""
    return cache.get_many(claims)


def store_odds(fresh: dict[str, Odds]) -> dict[str, Odds]:
    cache.set_many({key: msgspec.msgpack.encode(odds) for key, odds in fresh.items()}, KEEP_SECONDS)
    return fresh


def _keep_results(claim: str, work: Slice) -> dict[str, Odds]:
    """Wait for a slice, store what it found, and give up its claim."""
    try:
        fresh = work.result()
    except BrokenProcessPool:
        fresh = {}
    with transaction.atomic():
        cache.delete(claim)
        return store_odds(fresh)


def _keep_results_later(claim: str, work: Slice) -> None:
    """This runs outside any request, so nothing else would drop a broken connection."""
    try:
        _keep_results(claim, work)
    except Error:
        logger.exception("Some odds could not be stored.")
        connection.close()


def _final(odds: Odds | None) -> bool:
    return odds is not None and odds.final
