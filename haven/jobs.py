"""Long work that a page asks for and then polls, such as the odds of a whole adventure.

Each job runs in a process of its own at low priority. Its results are in the database's cache, so
any server can show them, and it stops when nobody has asked for a while.
"""

import logging
from collections.abc import Callable
from threading import BoundedSemaphore, Thread
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.core.cache import cache
from django.db import Error, connection

from haven.server.processes import OutOfTimeError, UnfinishedError, run_apart
from rules.engine.errors import RuleError

T = TypeVar("T")

KEEP_SECONDS = 24 * 60 * 60
CLAIM_SECONDS = 30
"""How long the claim of a worker that has died stays in the way."""
WANTED_SECONDS = 15

logger = logging.getLogger(__name__)


class Status(NamedTuple, Generic[T]):
    result: T | None = None
    """So far."""
    is_over: bool = False
    fault: str = ""
    is_cut_short: bool = False


class _UnwantedError(Exception):
    pass


class Jobs(Generic[T]):
    """One kind of job. `work` runs without Django, and with `reports` it tells its progress."""

    def __init__(
        self,
        work: Callable[..., T],
        result_type: type[T],
        *,
        at_once: int,
        seconds: int,
        reports: bool = False,
    ) -> None:
        self.work, self.result_type, self.seconds, self.reports = (
            work,
            result_type,
            seconds,
            reports,
        )
        self._room = BoundedSemaphore(at_once)

    def ask(self, name: str, arguments: Callable[[], tuple[Any, ...]]) -> Status[T]:
        """How far the job of that name has got. It is started if need be, when there is room."""
        key = f"{self.work.__name__}:{name}"
        if not (status := self._status(key)).is_over:
            cache.set(f"wanted:{key}", True, WANTED_SECONDS)
            if f"claim:{key}" not in cache:
                self._start(key, arguments)
            status = self._status(key)
        return status

    def _status(self, key: str) -> Status[T]:
        data, *rest = cache.get(key) or Status()
        return Status(data and msgspec.msgpack.decode(data, type=self.result_type), *rest)

    def _start(self, key: str, arguments: Callable[[], tuple[Any, ...]]) -> None:
        if not self._room.acquire(blocking=False):
            return
        is_started = False
        try:
            given = arguments()
            if cache.add(f"claim:{key}", True, CLAIM_SECONDS):
                in_background(lambda: self._run(key, given))
                is_started = True
        finally:
            if not is_started:
                self._room.release()

    def _run(self, key: str, arguments: tuple[Any, ...]) -> None:
        def keep(result: T) -> None:
            _store(key, Status(result))
            if f"wanted:{key}" not in cache:
                raise _UnwantedError
            cache.touch(f"claim:{key}", CLAIM_SECONDS)

        try:
            result = run_apart(self.work, arguments, self.seconds, keep if self.reports else None)
            _store(key, Status(result, is_over=True))
        except RuleError as error:
            _store(key, Status(is_over=True, fault=str(error)))
        except OutOfTimeError:
            _store(key, Status(self._status(key).result, is_over=True, is_cut_short=True))
        except UnfinishedError:
            # Its claim is left to run out, so that it is tried again, but not at once.
            logger.exception("A job's process has died.")
            return
        except _UnwantedError:
            pass
        finally:
            self._room.release()
        cache.delete(f"claim:{key}")


def _store(key: str, status: Status[Any]) -> None:
    result, *rest = status
    cache.set(key, (result and msgspec.msgpack.encode(result), *rest), KEEP_SECONDS)


def in_background(run: Callable[[], None]) -> None:
    """Run it on a thread that has its own connection, and does not keep the worker from ending."""

    def with_connection() -> None:
        try:
            run()
        except Error:
            logger.exception("A job's result could not be stored.")
        finally:
            connection.close()

    Thread(target=with_connection, daemon=True).start()
