"""The library, and an adventure's own page."""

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
from haven.adventures.access import own_adventure, visible_adventure, written_adventure
from haven.adventures.models import Adventure
from haven.adventures.services import balancing, editions, library, manuscripts, shelves, starting
from haven.downloads import download, picture
from haven.queries import row_id
from rules.access import refereed_by
from rules.engine.errors import RuleError


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    shelf = shelves.shelf_of(request.user, library.adventures_for(request.user))
    context = {"shelf": shelf, "written": shelves.being_written(request.user)}
    return render_page(request, "adventures/library.html", context)


@require_safe
def adventure(request: HttpRequest, pk: int = 0, link: str = "") -> HttpResponse:
    shown = visible_adventure(request, pk, link)
    (entry,) = shelves.shelf_of(request.user, [shown], shown.readers_url if link else "")
    own = characters_of(request.user).filter(deleted=False, finished=True).order_by("-changed_at")
    free = (each for each in own if not starting.why_not_free(each, entry.head))
    is_author = Adventure.objects.filter(library.written_by(request.user), pk=shown.pk).exists()
    context = {"entry": entry, "free": list(free), "is_author": is_author}
    context |= {"campaigns": refereed_by(request.user).filter(game=entry.head.game), "link": link}
    return render_page(request, "adventures/adventure.html", context)


@require_safe
@limits.ODDS
def difficulty(request: HttpRequest, pk: int = 0, link: str = "") -> HttpResponse:
    """The tag on an adventure's card, which asks again until its odds are known."""
    edition = visible_adventure(request, pk, link).published
    balancing.rate_edition(edition)
    context = {"edition": edition, "again_at": request.path, "is_asking_again": True}
    return render_page(request, "adventures/difficulty.html", context)


@require_POST
@limits.COSTLY
def start(request: HttpRequest, pk: int = 0, link: str = "") -> HttpResponse:
    """Set out with a character whom Haven makes, one to be rolled, or one whose id is posted."""
    chosen, user = visible_adventure(request, pk, link), ensure_user(request)
    who = request.POST.get("hero", "")
    try:
        with transaction.atomic():
            if who in ("surprise", "roll"):
                random = SystemRandom() if who == "surprise" else None
                character = starting.set_out_with_new_character(user, chosen.published, random)
            else:
                character = _own_character(request, who)
                starting.set_out(character, Author(user), chosen.published)
            story = story_of(character)
            next_url = story.url if story else character.get_absolute_url()
            receipts.record(request, next_url=next_url)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect(chosen.readers_url if link else chosen)
    return redirect(next_url)


def _own_character(request: HttpRequest, pk: str) -> Character:
    own = characters_of(request.user).filter(deleted=False)
    character = own.filter(pk=row_id(pk)).first()
    if character is None:
        raise RuleError("Choose who is to go on this adventure.")
    return character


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
    """The text as it was last published, or else the draft."""
    own = written_adventure(request, pk)
    data, extension = (
        editions.as_file(own.edition) if own.edition else manuscripts.as_file(own.draft)
    )
    return download(data, str(own), extension)


@require_safe
def adventure_picture(request: HttpRequest, key: str, pk: int = 0, link: str = "") -> HttpResponse:
    if data := editions.picture_of(visible_adventure(request, pk, link).published.key, key):
        return picture(data)
    raise Http404
