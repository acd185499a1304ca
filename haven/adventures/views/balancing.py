"""A draft's odds and its map. Each page asks again until its work is done."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits
from haven.adventures.access import written_draft
from haven.adventures.services import balancing, manuscripts, maps
from haven.adventures.services.games import GAMES
from rules.engine.adventures.odds.heroes import MIDDLING
from rules.engine.adventures.odds.survey import LIFE_BANDS
from rules.engine.adventures.writing.outline import Outline

MAX_HERO = 200


@require_safe
@limits.ODDS
def odds(request: HttpRequest, pk: int) -> HttpResponse:
    """`who` is `middling`, `all`, or `typed` for the numbers in `hero`."""
    draft, who = written_draft(request, pk), request.GET.get("who", MIDDLING)
    typed = " ".join(request.GET.get("hero", "").split())[:MAX_HERO]
    hero = {"all": "", "typed": typed or MIDDLING}.get(who, MIDDLING)
    outline = Outline(draft.text)
    context = {
        "draft": draft,
        "who": who,
        "hero": typed,
        "game": GAMES[manuscripts.head_of(outline).game],
        "status": balancing.survey_of(draft, hero),
        "pieces": outline.by_address,
        "life_bands": LIFE_BANDS,
    }
    return render_page(request, "adventures/writing/odds.html", context)


@require_safe
@limits.ODDS
def book_map(request: HttpRequest, pk: int) -> HttpResponse:
    draft = written_draft(request, pk)
    book = manuscripts.book_of(draft)
    context: TemplateContext = {"draft": draft, "problems": book.problems}
    if book.sections:
        rating = balancing.rating_of(draft, book)
        drawn = maps.map_of(book, rating.result.blind if rating.result else None)
        state = f"{drawn.is_pending:d}{not rating.is_over:d}"
        if request.GET.get("state") == state:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        context |= {"map": drawn, "rating": rating, "state": state}
    return render_page(request, "adventures/writing/map.html", context)
