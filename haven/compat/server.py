"""The server's functions that Haven no longer uses, each a thin call to its successor."""

from collections.abc import Callable

from django.utils.module_loading import import_string

from haven.server.processes import end_with_parent
from haven.server.worker import whole_replies


def load_in_worker(target: str) -> Callable[..., list[bytes]]:
    """Use `load_worker`, which returns an ASGI application."""
    end_with_parent()
    return whole_replies(import_string(target.replace(":", ".")))
