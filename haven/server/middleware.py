"""Middleware that turns bad or too frequent requests into error pages."""

import logging
from http import HTTPStatus

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.template.loader import render_to_string

from haven.accounts.limits import TooOftenError
from haven.accounts.middleware import View
from haven.server import faults
from rules.engine.errors import RuleError

logger = logging.getLogger(__name__)


class RefusalPages:
    """Answers a wrong method, a rate limit, a race and a full disk with a page that says so."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response.content = render(request, "400.html").content
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooOftenError):
            status = HTTPStatus.TOO_MANY_REQUESTS
            response = render(request, "429.html", {"fault": error}, status=status)
            response["Retry-After"] = str(error.seconds)
            return response
        if faults.is_full_disk(error):
            return faults.refusal_page(request, faults.FULL_DISK, HTTPStatus.INSUFFICIENT_STORAGE)
        if isinstance(error, RuleError):
            return faults.refusal_page(request, str(error), HTTPStatus.CONFLICT)
        if faults.is_number_too_large(error):
            return render(request, "400.html", status=HTTPStatus.BAD_REQUEST)
        if faults.is_race(error):
            logger.warning("A request met another's change.", exc_info=error)
            return faults.refusal_page(request, faults.CHANGED_MEANWHILE, HTTPStatus.CONFLICT)
        return None


class Sessions(SessionMiddleware):
    """Django's sessions, but a page can still be read while its session cannot be saved."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, DatabaseError) as error:
            if not faults.is_full_disk(error):
                raise
        if request.method in ("GET", "HEAD"):
            return response
        return faults.refusal_page(request, faults.FULL_DISK, HTTPStatus.INSUFFICIENT_STORAGE)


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
