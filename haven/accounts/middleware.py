from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.timezone import localdate

View = Callable[[HttpRequest], HttpResponse]


def renew_session(get_response: View) -> View:
    """Push a session's end back once a day, so that a guest who plays never runs out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, localdate().isoformat()
        if session.accessed and not session.is_empty() and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
