"""Decorators for the views of a character's pages."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import own_character
from characters.models import Character
from characters.services.creation import steps
from haven.accounts.navigation import redirect_page


def with_finished_character(
    view: Callable[[HttpRequest, Character], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Pass a view the character in its URL, or redirect to the wizard if that is unfinished."""

    @wraps(view)
    def with_character(request: HttpRequest, pk: int) -> HttpResponse:
        character = own_character(request, pk)
        if character.finished:
            return view(request, character)
        step = steps.step_to_resume(character)
        return redirect_page(request, reverse("characters:make", args=[pk, step.slug]))

    return with_character
