"""Lets a view have the front hold its request, which then waits without a thread.

There is no front under `runserver` or another WSGI server, and the view must do without.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import Resolver404, resolve

SCOPE_KEY = "haven.hold"

V = TypeVar("V", bound=Callable[..., Any])


@dataclass(frozen=True)
class Watch:
    """A value in the database that a request waits on."""

    read: Callable[[Collection[Any]], Mapping[Any, object]]
    """Looks up the keys of all who wait, in one query. A key that it leaves out is gone."""
    key: Hashable


@dataclass
class Hold:
    """What a view asks of the front. It is read once the view has returned."""

    stream: Watch | None = None
    """Keep the reply open, and send each value of this as an event until it is gone."""
    repeat_after: Watch | None = None
    """Wait a little for this to go. If it does, drop the reply and call the view once more."""


def hold_of(request: HttpRequest) -> Hold | None:
    """The request's `Hold`, or None if there is no front."""
    hold: Hold | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
    return hold


def gives_way(view: V) -> V:
    """Mark a view that only reads, and whose requests wait while others are being served."""
    vars(view)["gives_way"] = True
    return view


def is_giving_way(path: str) -> bool:
    try:
        return hasattr(resolve(path).func, "gives_way")
    except Resolver404:
        return False
