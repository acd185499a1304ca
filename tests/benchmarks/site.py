"""A real server on the benchmarks' database, and people to put on it."""

import os
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe

from django.conf import settings

from tests.haven.server import free_port, serving, sharing_the_database

AS_HTMX = {"HX-Request": "true", "Accept-Encoding": "gzip"}
ENDLESS = {"name": "Colossus", "life_points": 999, "hit_up_to": 2, "hero_loses": 0, "modifier": -3}
"""In Alternative it never hurts anyone, and a sword takes 1 off it."""


@contextmanager
def real_server(workers=1):
    folder = settings.DATA_DIR
    variables = sharing_the_database(folder) | {
        "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    with serving(folder, free_port(), "--workers", str(workers), **variables) as server:
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@contextmanager
def server_on_one_core():
    """For requests that are made one at a time. Linux only.

    On some virtual machines, waking the other core doubles the bare page's time, which would
    flatter every ratio.
    """
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with real_server() as server:
            yield server
    finally:
        os.sched_setaffinity(0, cores)


def as_posted(form):
    """The fields with the one that every page adds, for which a receipt is sought and saved."""
    return form | {"submission": token_urlsafe(16)}
