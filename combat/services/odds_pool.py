"""The process that works out a worker's odds, at low priority. It starts on first use."""

from collections.abc import Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from threading import Lock

from haven.server.processes import run_in_background
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion, work_slice

SLICE_SECONDS = 0.4
MOST_WAITING = 32

Slice = Future[dict[str, Odds]]


class OddsPool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._unfinished: set[Slice] = set()
        self._lock = Lock()

    @property
    def is_full(self) -> bool:
        return len(self._unfinished) >= MOST_WAITING

    def submit(self, questions: Mapping[str, OddsQuestion], known: Mapping[str, Odds]) -> Slice:
        """Queue one slice. The more are waiting, the shorter it is, so that each gets a turn."""
        with self._lock:
            job = (questions, known, SLICE_SECONDS / (1 + len(self._unfinished)))
            try:
                self._executor = self._executor or _new_executor()
                future = self._executor.submit(work_slice, *job)
            except BrokenProcessPool:
                self._executor = _new_executor()
                future = self._executor.submit(work_slice, *job)
            self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future


def _new_executor() -> ProcessPoolExecutor:
    # A forked process would share the worker's sockets, and any lock that one of its threads held.
    return ProcessPoolExecutor(1, get_context("spawn"), run_in_background)


POOL = OddsPool()
