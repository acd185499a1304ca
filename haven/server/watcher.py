"""Tells the requests that the front holds when what they wait on has changed.

It asks the database, so it sees what any worker or server has done. The number of queries does not
depend on how many wait, and with nobody waiting there are none.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Hashable
from concurrent.futures import ThreadPoolExecutor
from time import thread_time
from typing import Any

from django.db import Error, connection

from haven.server.holding import Watch

LOOK_EVERY_SECONDS = 0.05
MOST_OF_A_CORE = 0.02
"""With so many waiting that it would use more, it rests for longer between looks."""
LONGEST_REST_SECONDS = 0.25
RETRY_SECONDS = 1
NOT_SEEN = object()

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self) -> None:
        # Its own thread and connection, so that busy request threads delay no news.
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._waiting: dict[asyncio.Future[object], tuple[Watch, object]] = {}
        self._task: asyncio.Task[None] | None = None
        self._is_failing = False
        self._seconds_to_look = 0.0

    async def connect(self) -> None:
        """Open its database connection now, and not at the first wait."""
        await asyncio.wrap_future(self._thread.submit(lambda: connection.ensure_connection()))

    async def next_value(self, watch: Watch, seen: object = NOT_SEEN) -> object:
        """Wait until the value is other than `seen`, and return it. None means that it is gone."""
        future = asyncio.get_running_loop().create_future()
        self._waiting[future] = (watch, seen)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        try:
            return await future
        finally:
            del self._waiting[future]

    async def _run(self) -> None:
        while self._waiting:
            waiting = dict(self._waiting)
            watches = [watch for watch, _ in waiting.values()]
            values = await asyncio.wrap_future(self._thread.submit(self._read, watches))
            if values is None:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for future, (watch, seen) in waiting.items():
                value = values[watch.read].get(watch.key)
                if value != seen and not future.done():
                    future.set_result(value)
            rest = min(LONGEST_REST_SECONDS, self._seconds_to_look / MOST_OF_A_CORE)
            await asyncio.sleep(max(LOOK_EVERY_SECONDS, rest))

    def _read(self, watches: Collection[Watch]) -> dict[Any, Any] | None:
        """Call each `read` once, with all of its keys. None while the database does not answer."""
        began = thread_time()
        keys: dict[Any, set[Hashable]] = defaultdict(set)
        for watch in watches:
            keys[watch.read].add(watch.key)
        try:
            values = {read: read(its_keys) for read, its_keys in keys.items()}
        except Error:
            if not self._is_failing:
                logger.exception("Live updates have stopped until the database answers.")
            self._is_failing = True
            connection.close()
            return None
        self._is_failing, self._seconds_to_look = False, thread_time() - began
        return values
