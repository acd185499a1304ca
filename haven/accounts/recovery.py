"""What a page is told when its browser has signed in or out since it was drawn."""

from http import HTTPStatus
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from haven.accounts.middleware import View
from haven.accounts.navigation import is_htmx


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer to send the form again, if the browser vouches that it came from one of our pages."""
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
    """Send a page whose session has ended to sign in, and from there back to where it was."""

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
