"""A lock that every running server shares, and that a restore must have to itself.

A server remembers the site's key. With another site's data under it, it would take every restored
session for a forgery and end it, and a guest has no other way in.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any

from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.db.backends.signals import connection_created

SERVER_LOCK = int.from_bytes(b"havenup")


class ServerRunningError(CommandError):
    def __init__(self) -> None:
        super().__init__(
            "Haven is running on this database. Stop all of its servers first. Nothing was changed."
        )


@cache
def mark_connections() -> None:
    """Share the lock from this process's next database connection on."""
    connection_created.connect(_share_lock)


@contextmanager
def no_server_running() -> Iterator[None]:
    """Raise if a server uses the database. One that starts meanwhile waits."""
    if connection.vendor == "sqlite":
        with _open_lock_file() as file:
            if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                raise ServerRunningError
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [SERVER_LOCK])
        if not cursor.fetchone()[0]:
            raise ServerRunningError
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SERVER_LOCK])


def _share_lock(connection: Any, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        _shared_lock_file()
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock_shared(%s)", [SERVER_LOCK])


@cache
def _shared_lock_file() -> IO[bytes]:
    """The file stays open, and so locked, until the process ends."""
    file = _open_lock_file()
    locks.lock(file, locks.LOCK_SH)
    return file


def _open_lock_file() -> IO[bytes]:
    return Path(f"{Path(connection.settings_dict['NAME']).resolve()}-lock").open("ab")
