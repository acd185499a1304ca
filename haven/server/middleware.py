"""Middleware that turns bad or too frequent requests into error pages."""

import logging
from http import HTTPStatus

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.template.loader import render_to_string

from haven.accounts.limits import TooOftenError
from haven.accounts.middleware import View

logger = logging.getLogger(__name__)


class RefusalPages:
    """Renders Haven's own pages for statuses 405 and 429, for which Django has none."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response.content = render(request, "400.html").content
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOftenError):
            return None
        response = render(
            request, "429.html", {"fault": error}, status=HTTPStatus.TOO_MANY_REQUESTS
        )
        response["Retry-After"] = str(error.seconds)
        return response


def reject_bad_request(get_response: View) -> View:
    """Answer 400 to an unknown host or a null character, which would otherwise raise an error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            host = request.headers.get("Host")
            logger.error("Refused a request for %r. If that is Haven's name, set HAVEN_URL.", host)
            return HttpResponseBadRequest(render_to_string("400.html"))
        # PostgreSQL cannot even compare text with a null character. Forms already refuse it.
        query = request.META.get("QUERY_STRING", "")
        if "%00" in query or "\0" in request.path or "\0" in "".join(request.COOKIES.values()):
            return HttpResponseBadRequest(render_to_string("400.html"))
        return get_response(request)

    return middleware
