"""Middleware that keeps active sessions from expiring."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.timezone import localdate

View = Callable[[HttpRequest], HttpResponse]


def renew_session(get_response: View) -> View:
    """Extend a session once a day, so that an active guest's session never expires."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, localdate().isoformat()
        if session.accessed and not session.is_empty() and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
