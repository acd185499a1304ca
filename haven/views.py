"""The home page, the account page, the export of a user's data, and the health check."""

from uuid import uuid4

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from characters.access import characters_of
from characters.models import Character
from characters.services.home import by_latest_play, number_namesakes, where_left_off
from characters.services.sheet_rows import latest_entry
from characters.services.sheets import build_sheet
from characters.services.stories import open_story
from haven import personal_data
from haven.accounts import limits
from haven.accounts.forms import DeletionForm
from haven.accounts.services import ensure_user
from haven.adventures.services.library import adventures_for
from haven.adventures.services.shelves import being_written, shelf_of
from haven.downloads import download
from rules.access import seats_of

DRAFTS_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    characters = list(characters_of(request.user).order_by("-changed_at"))
    kept = [character for character in characters if not character.deleted]
    seats = by_latest_play(seats_of(request.user).select_related("campaign"))
    latest, numbers = where_left_off(kept, seats), number_namesakes(kept)
    context: dict[str, object] = {
        "characters": [(each, numbers.get(each.pk)) for each in kept if each is not latest],
        "deleted": [character for character in characters if character.deleted],
        "seats": [seat for seat in seats if seat is not latest],
        "latest": latest,
        "written": being_written(request.user)[:DRAFTS_SHOWN],
        "token": uuid4(),
        "shelf": shelf_of(request.user, adventures_for(request.user).exclude(starter=None)),
    }
    if isinstance(latest, Character):
        context |= {
            "number": numbers.get(latest.pk),
            "story": open_story(latest),
            "news": latest_entry(latest),
        }
        context["sheet"] = build_sheet(latest) if latest.finished else None
    return render(request, "home.html", context)


@login_required
@never_cache
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    user, posted = ensure_user(request), request.method == "POST"
    if posted:
        limits.PASSWORD_TRIES.spend(request, user.username.casefold())
    form = DeletionForm(user, request.POST if posted else None)
    if form.is_valid():
        personal_data.delete_everything(user)
        logout(request)
        messages.success(request, "All of your data is deleted.")
        return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


@require_safe
@login_required
@limits.COSTLY
def export(request: HttpRequest) -> HttpResponse:
    user = ensure_user(request)
    return download(personal_data.export_everything(user), f"Haven - {user}", "zip")


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")
