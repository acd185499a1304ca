"""Runs Django's side of a request on a thread, and hands its reply back whole."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, NamedTuple

from a2wsgi.wsgi import build_environ

from haven.server.bodies import Message

Headers = list[tuple[bytes, bytes]]

THREADS = 4
HEAD_START_SECONDS = 0.03


class Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""


class Threads:
    """Calls a WSGI application for one request at a time, unless that one is slow.

    Only one thread runs Python at once, so requests side by side would only slow each other, and
    the one that holds SQLite's write lock would hold it for longer.
    """

    def __init__(self, wsgi_application: Any) -> None:
        self._application = wsgi_application
        self._pool = ThreadPoolExecutor(THREADS, "django")
        self._turn = asyncio.Lock()

    async def call(self, scope: Message, body: IO[bytes]) -> Reply:
        body.seek(0)
        environ = build_environ(scope, body)  # type: ignore[arg-type]
        async with self._turn:
            reply = asyncio.wrap_future(self._pool.submit(self._reply_to, environ))
            await asyncio.wait([reply], timeout=HEAD_START_SECONDS)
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


def _encoded(name: str, value: str) -> tuple[bytes, bytes]:
    return name.lower().encode("latin1"), value.strip().encode("latin1")
