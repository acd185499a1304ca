"""Handles requests from a page whose browser has signed in or out since it was loaded."""

from http import HTTPStatus
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from haven.accounts.middleware import View
from haven.accounts.navigation import is_htmx


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF error page. It offers to resend the form if the Origin header is this site."""
    own = f"{request.scheme}://{request.get_host()}"
    is_secret = any("password" in name or name == "sure" for name in request.POST)
    fields = []
    if request.headers.get("Origin") == own and not (is_secret or request.FILES):
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name != "csrfmiddlewaretoken"
        ]
    return render(request, "403_csrf.html", {"fields": fields}, status=HTTPStatus.FORBIDDEN)


def ask_to_sign_in(get_response: View) -> View:
    """Redirect an htmx request whose session has ended to sign in, and then back to its page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_lost = response.status_code == HTTPStatus.NOT_FOUND and is_htmx(request)
        if is_lost and not request.user.is_authenticated:
            messages.warning(request, "You have been signed out. Sign in to carry on.")
            response["HX-Redirect"] = f"{reverse('login')}?{urlencode({'next': _page(request)})}"
        return response

    return middleware


def _page(request: HttpRequest) -> str:
    try:
        address = urlsplit(request.headers.get("HX-Current-URL") or request.get_full_path())
    except ValueError:
        return request.get_full_path()
    return address._replace(scheme="", netloc="", fragment="").geturl()
