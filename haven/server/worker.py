"""What each of the server's worker processes runs."""

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from multiprocessing import active_children
from typing import Any

from django.db import Error
from django.utils.module_loading import import_string

from haven.server.bodies import Message, Receive
from haven.server.front import Front, Send
from haven.server.processes import end_with_parent
from haven.server.running import mark_connections


def load_worker(target: str) -> Callable[[Message, Receive, Send], Awaitable[None]]:
    """Return the worker's ASGI application: the front, before the WSGI application `target`."""
    front = Front(import_string(target.replace(":", ".")))
    mark_connections()
    # An orphaned worker would keep the port in use.
    end_with_parent()
    # Everything loaded by now is permanent, so the garbage collector can skip it.
    gc.freeze()
    # A request makes thousands of objects, and nearly all go without the collector.
    gc.set_threshold(20_000)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _run_lifespan(front, receive, send)
        else:
            await front(scope, receive, send)

    return application


async def _run_lifespan(front: Front, receive: Receive, send: Send) -> None:
    await receive()
    # ASGI's own notice of shutdown comes only after the last request has ended.
    for number in (signal.SIGINT, signal.SIGTERM):
        _also_call(number, front.stop)
    # That connection shows `haven restore` that this worker runs, even while it is idle.
    with suppress(Error):
        await front.watcher.connect()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    # A process waits for its children before it exits.
    for child in active_children():
        child.terminate()
    await send({"type": "lifespan.shutdown.complete"})


def _also_call(number: int, callback: Callable[[], None]) -> None:
    """Run the callback in the event loop at a signal, as well as granian's own handler."""
    loop, earlier = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(*args: Any) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(earlier):
            earlier(*args)

    signal.signal(number, handle)
