"""What Haven's child processes share. It needs no Django, so that they can start without it."""

import os
import signal
import sys
from collections.abc import Callable
from multiprocessing import get_context, parent_process
from threading import Thread
from time import monotonic
from typing import Any, TypeVar, cast

from rules.engine.errors import RuleError

T = TypeVar("T")

LOWEST_PRIORITY = 19


def end_with_parent() -> None:
    """Make this process exit as soon as its parent does, even if that is killed."""
    if parent := parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        Thread(target=wait, daemon=True).start()


def run_in_background() -> None:
    """Make this process give way to all others, and leave Ctrl+C to its parent."""
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)


class UnfinishedError(Exception):
    """A process has died without an answer."""


class OutOfTimeError(UnfinishedError):
    """A process has run past its time."""


def run_apart(
    work: Callable[..., T],
    arguments: tuple[Any, ...],
    seconds: float,
    on_progress: Callable[[T], None] | None = None,
) -> T:
    """Call `work` in a process of its own, which gives way to all others, and wait for it.

    With `on_progress`, it gets one more argument: a function that hands a result so far to
    `on_progress`, which may stop it by raising. A `RuleError` of its own is raised here.
    """
    # A forked process would share the worker's sockets, and any lock that one of its threads held.
    context, deadline = get_context("spawn"), monotonic() + seconds
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=(theirs,), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            # Not as the process's arguments: `start` hangs if it dies before reading large ones.
            ours.send((work, arguments, bool(on_progress)))
            while (left := deadline - monotonic()) > 0 and ours.poll(left):
                is_final, result = ours.recv()
                if isinstance(result, RuleError):
                    raise result
                if is_final or on_progress is None:
                    return cast("T", result)
                on_progress(result)
        except (EOFError, ConnectionError) as error:
            raise UnfinishedError from error
        finally:
            process.kill()
            process.join()
    raise OutOfTimeError


def _answer(pipe: Any) -> None:
    run_in_background()
    work, arguments, reports = pipe.recv()
    more = [lambda so_far: pipe.send((False, so_far))] if reports else []
    try:
        pipe.send((True, work(*arguments, *more)))
    except RuleError as error:
        pipe.send((True, RuleError(str(error))))
