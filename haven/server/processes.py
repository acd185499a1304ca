"""What Haven's child processes share. It needs no Django, so that they can start without it."""

import os
import signal
import sys
from multiprocessing import parent_process
from threading import Thread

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
