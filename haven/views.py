from uuid import uuid4

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import characters_of
from rules.access import seats_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    characters = list(characters_of(request.user).order_by("-changed_at"))
    context = {
        "characters": [character for character in characters if not character.deleted],
        "deleted": [character for character in characters if character.deleted],
        "seats": seats_of(request.user).select_related("campaign"),
        "token": uuid4(),
    }
    return render(request, "home.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")
