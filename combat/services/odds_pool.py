"""The process that works out a worker's odds, at low priority. It starts on first use."""

from collections.abc import Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from threading import Lock

from haven.server.processes import run_in_background
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion, RecentFights, work_slice

SLICE_SECONDS = 0.4
MOST_WAITING = 4
"""A slice that waited behind more would be about a fight that has moved on."""

Slice = Future[dict[str, Odds]]


class OddsPool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._unfinished: set[Slice] = set()
        self._lock = Lock()

    @property
    def is_full(self) -> bool:
        return len(self._unfinished) >= MOST_WAITING

    @property
    def is_busy(self) -> bool:
        return bool(self._unfinished)

    def submit(
        self,
        questions: Mapping[str, OddsQuestion],
        known: Mapping[str, Odds],
        *,
        roughly: bool = False,
    ) -> Slice:
        """Queue one slice. The more are waiting, the shorter it is, so that each gets a turn.

        A rough one is not shortened, since it stops as soon as its figures can be shown.
        """
        with self._lock:
            shares = 1 if roughly else 1 + len(self._unfinished)
            job = (questions, known, SLICE_SECONDS / shares, roughly)
            try:
                self._executor = self._executor or _new_executor()
                future = self._executor.submit(_work, *job)
            except BrokenProcessPool:
                self._executor = _new_executor()
                future = self._executor.submit(_work, *job)
            self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future


def _work(
    questions: Mapping[str, OddsQuestion], known: Mapping[str, Odds], seconds: float, roughly: bool
) -> dict[str, Odds]:
    return work_slice(questions, known, seconds, roughly=roughly, recent=_RECENT)


def _new_executor() -> ProcessPoolExecutor:
    # A forked process would share the worker's sockets, and any lock that one of its threads held.
    return ProcessPoolExecutor(1, get_context("spawn"), run_in_background)


POOL = OddsPool()
_RECENT = RecentFights()
