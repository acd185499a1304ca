"""Sends a browser on to another page, whether or not htmx made the request."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def redirect_page(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def without_panel(request: HttpRequest) -> str:
    """The request's URL without the query parameters that open a panel."""
    query = request.GET.copy()
    names = list(query)
    if "open" in names:
        # A panel's own parameters come after `open`.
        for name in names[names.index("open") :]:
            del query[name]
    return f"{request.path}?{query.urlencode()}" if query else request.path
