"""The library, an adventure's own page, and adding one."""

from http import HTTPStatus
from secrets import SystemRandom

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters.access import characters_of
from characters.models import Character
from characters.pages.rendering import render_page
from characters.services.journal import Author
from characters.services.stories import story_of
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from haven.adventures.access import own_adventure, visible_adventure
from haven.adventures.forms.library import AdventureFileForm
from haven.adventures.models import Adventure
from haven.adventures.services import library, shelves, starting
from haven.downloads import download, picture
from rules.engine.errors import RuleError


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    shelf = shelves.shelf_of(request.user, library.adventures_for(request.user))
    return render_page(request, "adventures/library.html", {"shelf": shelf})


@require_safe
def adventure(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible_adventure(request, pk)
    (entry,) = shelves.shelf_of(request.user, [shown])
    own = characters_of(request.user).filter(deleted=False, finished=True).order_by("-changed_at")
    head = shown.edition.head
    free = (each for each in own if not starting.why_not_free(each, head))
    return render_page(request, "adventures/adventure.html", {"entry": entry, "free": list(free)})


@require_POST
@limits.COSTLY
def start(request: HttpRequest, pk: int) -> HttpResponse:
    """Set out with a character whom Haven makes, one to be rolled, or one whose id is posted."""
    chosen, user = visible_adventure(request, pk), ensure_user(request)
    who = request.POST.get("hero", "")
    try:
        with transaction.atomic():
            if who in ("surprise", "roll"):
                random = SystemRandom() if who == "surprise" else None
                character = starting.set_out_with_new_character(user, chosen.edition, random)
            else:
                character = _own_character(request, who)
                starting.set_out(character, Author(user), chosen.edition)
            story = story_of(character)
            next_url = story.url if story else character.get_absolute_url()
            receipts.record(request, next_url=next_url)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect(chosen)
    return redirect(next_url)


def _own_character(request: HttpRequest, pk: str) -> Character:
    own = characters_of(request.user).filter(deleted=False)
    character = own.filter(pk=pk).first() if pk.isdecimal() and len(pk) < 19 else None
    if character is None:
        raise RuleError("Choose who is to go on this adventure.")
    return character


def add(request: HttpRequest) -> HttpResponse:
    return _take_file(request, None)


def replace(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_file(request, own_adventure(request, pk))


def _take_file(request: HttpRequest, replaced: Adventure | None) -> HttpResponse:
    posted = request.method == "POST"
    form = AdventureFileForm(request.POST, request.FILES) if posted else AdventureFileForm()
    if form.is_valid():
        limits.COSTLY.spend(request)
        try:
            # Read outside the transaction, since a long book takes seconds.
            manuscript, user = form.read(), ensure_user(request)
            with transaction.atomic():
                if replaced:
                    library.replace_text(replaced, manuscript)
                stored = replaced or library.add_adventure(user, manuscript)
                report = f"{stored} is in your library."
                receipts.record(request, report, stored.get_absolute_url())
        except RuleError as error:
            form.refuse(error)
        else:
            messages.success(request, report)
            return redirect(stored)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK
    return render_page(request, "adventures/add.html", {"form": form, "replaced": replaced}, status)


@receipts.once
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    own = own_adventure(request, pk)
    if request.method != "POST":
        return render_page(request, "adventures/delete.html", {"adventure": own})
    messages.success(request, f"Deleted {own}.")
    library.delete_adventure(own)
    return redirect("adventures:library")


@require_safe
@limits.COSTLY
def file(request: HttpRequest, pk: int) -> HttpResponse:
    own = own_adventure(request, pk)
    data, extension = library.as_file(own.edition)
    return download(data, str(own), extension)


@require_safe
def adventure_picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    if data := library.picture_of(visible_adventure(request, pk).edition_id, key):
        return picture(data)
    raise Http404
