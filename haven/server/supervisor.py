"""The server's main process, which starts and stops the workers."""

import signal
import sys
from contextlib import suppress
from typing import Any

from django.db import connection, connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from haven.server.worker import load_worker

CONNECTIONS_PER_WORKER = 8192
"""Granian accepts no more than this, and each phone keeps one open for its stream."""
SECONDS_TO_FINISH = 3


def run_server(address: str, port: int, workers: int) -> None:
    """Serve until Ctrl+C, SIGTERM, or the closing of the terminal."""
    _allow_open_files(2 * CONNECTIONS_PER_WORKER)
    # Workers may be forked, and must not share this process's connection.
    connections.close_all()
    server = Server(
        "haven.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        workers=workers,
        backpressure=CONNECTIONS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    _stop_on_hangup(server)
    try:
        server.serve(target_loader=load_worker)
    except SystemExit:
        # A signal to the whole group may end a worker first, which Granian takes for a failure.
        if not server.interrupt_signal:
            raise
    finally:
        _checkpoint()


def _stop_on_hangup(server: Any) -> None:
    """Granian takes SIGHUP for a reload. Make it a stop, unless `nohup` has had it ignored."""
    if hasattr(signal, "SIGHUP"):
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _allow_open_files(wanted: int) -> None:
    """Raise the usual limit of 256 or 1,024, which the phones' connections count against."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, allowed), most))


def _checkpoint() -> None:
    """Move everything from SQLite's log into the database file, so that a copy of it is whole."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
