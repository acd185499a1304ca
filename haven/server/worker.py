"""What each of the server's worker processes runs."""

import gc
import os
import sys
from collections.abc import Callable
from multiprocessing import parent_process
from threading import Thread
from typing import Any

from django.utils.module_loading import import_string


def load_in_worker(target: str) -> Callable[..., list[bytes]]:
    application = import_string(target.replace(":", "."))
    Thread(target=_end_with_parent, daemon=True).start()
    # A request releases the GIL at each query, and must soon get it back from the odds solver.
    sys.setswitchinterval(0.001)
    # Everything loaded by now is permanent, so the garbage collector can skip it.
    gc.freeze()

    def whole_replies(environ: Any, start_response: Any) -> list[bytes]:
        """Return the response as a list, which Granian sends faster than it streams an iterator."""
        response = application(environ, start_response)
        try:
            return list(response)
        finally:
            response.close()

    return whole_replies


def _end_with_parent() -> None:
    """Exit when the parent process does, since an orphaned worker would keep the port in use."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
