"""Runs Django's side of a request on a thread, and hands its reply back whole."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, NamedTuple

from a2wsgi.wsgi import build_environ
from django.db import connection

from haven.server.bodies import Message

Headers = list[tuple[bytes, bytes]]

THREADS = 4
HEAD_START_SECONDS = 0.1
"""A request that takes longer than this is slow, and the next one starts beside it.

It is well over a move's time on a busy machine, since two requests at once cost more than in turn.
"""
GIVES_WAY_SECONDS = 0.25
"""However busy the worker is, one of the requests that give way is let through this often."""


class Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""


class Threads:
    """Calls a WSGI application for each request in turn."""

    def __init__(self, wsgi_application: Any) -> None:
        self._application = wsgi_application
        # The thread that was used last is the quickest, since its connection's caches are fresh.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(THREADS):
            self._idle.put_nowait(ThreadPoolExecutor(1, "django"))
        # Only one thread runs Python at a time. Unless there is a network to wait for, a second
        # request would only make the first hold its locks for longer.
        self._turns = asyncio.Semaphore(1 if _is_database_local() else THREADS)
        self._giving_way, self._turn_ended = asyncio.Lock(), asyncio.Event()

    @property
    def is_busy(self) -> bool:
        return self._turns.locked() or self._giving_way.locked()

    async def give_way(self, gone: asyncio.Future[Any] | None = None) -> None:
        """Wait until a call would keep no other request waiting, or until the client has gone."""
        async with self._giving_way:
            with suppress(TimeoutError):
                async with asyncio.timeout(GIVES_WAY_SECONDS):
                    while self._turns.locked() and not (gone and gone.done()):
                        self._turn_ended.clear()
                        await self._turn_ended.wait()

    async def call(self, scope: Message, body: IO[bytes]) -> Reply:
        body.seek(0)
        environ = build_environ(scope, body)  # type: ignore[arg-type]
        async with self._turns:
            thread = await self._idle.get()
            reply = asyncio.wrap_future(thread.submit(self._reply_to, environ))
            reply.add_done_callback(lambda _: self._idle.put_nowait(thread))
            await asyncio.wait([reply], timeout=HEAD_START_SECONDS)
        self._turn_ended.set()
        return await reply

    def _reply_to(self, environ: Any) -> Reply:
        started: list[Any] = []
        response = self._application(environ, lambda *start: started.extend(start))
        try:
            body = b"".join(response)
        finally:
            response.close()
        status, headers = started
        return Reply(int(status[:3]), [_encoded(*header) for header in headers], body)


def _is_database_local() -> bool:
    if connection.vendor == "sqlite":
        return True
    host = connection.settings_dict["HOST"] or os.environ.get("PGHOST", "")
    return host in ("", "localhost", "127.0.0.1", "::1") or host.startswith("/")


def _encoded(name: str, value: str) -> tuple[bytes, bytes]:
    return name.lower().encode("latin1"), value.strip().encode("latin1")
