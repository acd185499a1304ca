"""Reads a request's body for the front, within limits of size and time."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import IO, Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

SILENT_SECONDS = 30
WHOLE_SECONDS = 10 * 60


class RefusedError(Exception):
    """The front answers this request itself, with the status and the message."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


async def read_body(receive: Receive, declared_size: int, file: IO[bytes]) -> int:
    """Write the body to the file, and return its size."""
    _require_small_enough(declared_size)
    size, has_more = 0, True
    try:
        async with asyncio.timeout(WHOLE_SECONDS):
            while has_more:
                async with asyncio.timeout(SILENT_SECONDS):
                    message = await receive()
                if message["type"] == "http.disconnect":
                    break
                size += len(message["body"])
                _require_small_enough(size)
                file.write(message["body"])
                has_more = message["more_body"]
        file.flush()
    except TimeoutError:
        pass
    except OSError as error:
        cause = f"The server's disk has no room for that: {error.strerror}."
        raise RefusedError(HTTPStatus.INSUFFICIENT_STORAGE, cause) from error
    if has_more or size < declared_size:
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "Only part of that reached Haven.")
    return size


def _require_small_enough(size: int) -> None:
    if size > settings.MAX_REQUEST_BYTES:
        cause = f"Haven takes at most {settings.MAX_REQUEST_BYTES // 10**6} MB at once."
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
