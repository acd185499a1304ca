"""The WSGI entry point."""

import os
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler

from haven.server.running import mark_connections


class Application(WSGIHandler):
    """Django's handler, which also keeps `haven restore` away once it has begun to serve."""

    def __call__(self, environ: Any, start_response: Any) -> Any:
        mark_connections()
        return super().__call__(environ, start_response)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "haven.settings")
django.setup(set_prefix=False)
application = Application()
