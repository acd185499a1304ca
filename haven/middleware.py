from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from haven.accounts.limits import TooOftenError


class RefusalPages:
    """Gives a page of Haven's own to the refusals for which Django has none."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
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
