"""The server's functions that Haven no longer uses, each a thin call to its successor."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.module_loading import import_string

from haven.server.network import addresses_for_others
from haven.server.processes import end_with_parent
from rules.models import Campaign


def load_in_worker(target: str) -> Callable[..., list[bytes]]:
    """Use `load_worker`, which returns an ASGI application."""
    end_with_parent()
    application = import_string(target.replace(":", "."))

    def reply_whole(environ: Any, start_response: Any) -> list[bytes]:
        with closing(application(environ, start_response)) as response:
            return [b"".join(response)]

    return reply_whole


def address_for_others(request: HttpRequest) -> str:
    """Use `addresses_for_others`."""
    return addresses_for_others(request)[0]


def invitation_url(request: HttpRequest, campaign: Campaign) -> str:
    """Use `urls_for_others`."""
    return address_for_others(request) + reverse("characters:join", args=[campaign.invitation])
