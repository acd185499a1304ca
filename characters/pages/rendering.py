"""Renders a page that the browser must not keep."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_vary_headers

TemplateContext = dict[str, Any]


def render_page(
    request: HttpRequest, template: str, context: TemplateContext, status: int = HTTPStatus.OK
) -> HttpResponse:
    """Render a page that is never cached, so that the Back button shows current values."""
    response = render(request, template, context, status=status)
    add_never_cache_headers(response)
    patch_vary_headers(response, ["HX-Request"])
    return response
