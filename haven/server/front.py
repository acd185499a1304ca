"""The ASGI application in front of Django, which does all the waiting.

Django gets a request only once its body has arrived, and hands over its reply whole. So its few
threads never wait for a phone.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from django.template.loader import render_to_string

from haven.server.bodies import Message, Receive, RefusedError, read_body
from haven.server.holding import SCOPE_KEY, Hold, Watch, is_giving_way
from haven.server.threads import Headers, Reply, Threads
from haven.server.watcher import NOT_SEEN, Watcher

Send = Callable[[Message], Awaitable[None]]

BODY_BYTES_IN_MEMORY = 256 * 1024
REPEAT_WITHIN_SECONDS = 5
HEARTBEAT_SECONDS = 5
"""A stream repeats its value this often, so that proxies keep it and the page knows it is alive."""
ASCII = bytes(range(128))


class Front:
    def __init__(self, wsgi_application: Any) -> None:
        self.django = Threads(wsgi_application)
        self.watcher = Watcher()
        self._waiting: set[asyncio.Task[Any]] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        hold = Hold()
        try:
            reply = await self._answer(scope, receive, hold)
        except RefusedError as error:
            reply = _refusal(error)
        if hold.stream:
            await self._unless_stopped(self._stream(hold.stream, reply, receive, send))
            return
        await send(_start(reply.status, reply.headers))
        await send({"type": "http.response.body", "body": reply.body})

    def stop(self) -> None:
        """End every wait, since the server does not stop while a request is open."""
        for task in self._waiting:
            task.cancel()

    async def _unless_stopped(self, waiting: Coroutine[Any, Any, Any]) -> Any:
        """Return what the coroutine returns, or None if the server stops first."""
        task = asyncio.create_task(waiting)
        self._waiting.add(task)
        await asyncio.wait([task])
        self._waiting.remove(task)
        return None if task.cancelled() else task.result()

    async def _answer(self, scope: Message, receive: Receive, hold: Hold) -> Reply:
        declared_size = int(dict(scope["headers"]).get(b"content-length", 0))
        with SpooledTemporaryFile(BODY_BYTES_IN_MEMORY) as body:
            size = await self._unless_stopped(read_body(receive, declared_size, body))
            if size is None:
                raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "Haven is stopping.")
            scope = _for_django(scope, size) | {SCOPE_KEY: hold}
            reply = await self._call_django(scope, body, receive)
            if hold.repeat_after and await self._unless_stopped(self._goes(hold.repeat_after)):
                reply = await self._call_django(scope, body, receive)
        return reply

    async def _call_django(self, scope: Message, body: IO[bytes], receive: Receive) -> Reply:
        if self.django.is_busy and is_giving_way(scope["path"]):
            # The body has been read, so the next message is the disconnection.
            gone = asyncio.ensure_future(receive())
            await self.django.give_way(gone)
            if not gone.cancel():
                raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "The page no longer waits for this.")
        return await self.django.call(scope, body)

    async def _goes(self, watch: Watch) -> bool:
        """Whether what is watched goes soon enough to be waited for."""
        value: object = NOT_SEEN
        with suppress(TimeoutError):
            async with asyncio.timeout(REPEAT_WITHIN_SECONDS):
                while value is not None:
                    value = await self.watcher.next_value(watch, value)
        return value is None

    async def _stream(self, watch: Watch, reply: Reply, receive: Receive, send: Send) -> None:
        """Send events until what is watched has gone, or the client has."""
        await send(_start(reply.status, _without(reply.headers, b"content-length")))
        tasks: list[asyncio.Future[Any]] = [
            asyncio.create_task(self._send_events(watch, send)),
            # The body has been read, so the next message is the disconnection.
            asyncio.ensure_future(receive()),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await send({"type": "http.response.body", "body": b""})

    async def _send_events(self, watch: Watch, send: Send) -> None:
        value: object = NOT_SEEN
        while value is not None:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    value = await self.watcher.next_value(watch, value)
            if value is not NOT_SEEN:
                event = f"data: {'gone' if value is None else value}\n\n"
                await send(
                    {"type": "http.response.body", "body": event.encode(), "more_body": True}
                )


def _for_django(scope: Message, size: int) -> Message:
    """The scope, with the body's real size and nothing that WSGI would misread."""
    # WSGI spells X_Forwarded_For like X-Forwarded-For, so one could pass for the other.
    headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    headers = _without(headers, b"content-length", b"transfer-encoding")
    return scope | {
        "headers": [*headers, (b"content-length", b"%d" % size)],
        # a2wsgi takes only ASCII here.
        "query_string": quote_from_bytes(scope["query_string"], ASCII).encode(),
    }


def _without(headers: Headers, *names: bytes) -> Headers:
    return [(name, value) for name, value in headers if name not in names]


def _start(status: int, headers: Headers) -> Message:
    return {"type": "http.response.start", "status": status, "headers": headers}


def _refusal(error: RefusedError) -> Reply:
    page = render_to_string("refused.html", {"cause": f"{error} Nothing was changed."}).encode()
    headers = [(b"content-type", b"text/html; charset=utf-8"), (b"connection", b"close")]
    return Reply(error.status.value, headers, page)
