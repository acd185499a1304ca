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
    # A request gives up the interpreter at each query, and must soon get it back from the odds.
    sys.setswitchinterval(0.001)
    # What is loaded by now lasts, so the collector need not walk it again and again.
    gc.freeze()

    def whole_replies(environ: Any, start_response: Any) -> list[bytes]:
        """Granian sends a list in one piece, and streams anything else, which is slower."""
        response = application(environ, start_response)
        try:
            return list(response)
        finally:
            response.close()

    return whole_replies


def _end_with_parent() -> None:
    """Left behind, a worker would keep the port from the next start."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
