"""What Haven's child processes share. It needs no Django, so that they can start without it."""

import os
from multiprocessing import parent_process
from threading import Thread


def end_with_parent() -> None:
    """Make this process exit as soon as its parent does, even if that is killed."""
    if parent := parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        Thread(target=wait, daemon=True).start()
