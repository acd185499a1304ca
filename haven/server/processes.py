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


class OutOfTimeError(Exception):
    """A process has run past its time, or has died."""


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
    receiver, sender = context.Pipe(duplex=False)
    job = (sender, work, arguments, bool(on_progress))
    process = context.Process(target=_send_results, args=job, daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            while (left := deadline - monotonic()) > 0 and receiver.poll(left):
                is_final, result = receiver.recv()
                if isinstance(result, RuleError):
                    raise result
                if is_final or on_progress is None:
                    return cast("T", result)
                on_progress(result)
        except EOFError as error:
            raise OutOfTimeError from error
        finally:
            process.kill()
            process.join()
    raise OutOfTimeError


def _send_results(
    sender: Any, work: Callable[..., object], arguments: tuple[Any, ...], reports: bool
) -> None:
    run_in_background()
    more = [lambda so_far: sender.send((False, so_far))] if reports else []
    try:
        sender.send((True, work(*arguments, *more)))
    except RuleError as error:
        sender.send((True, RuleError(str(error))))
