"""The rules, with a campaign's own tables or with the starter ones."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.access import characters_of
from characters.pages.rendering import TemplateContext, render_page
from rules.access import own_campaign
from rules.engine.terms import Game
from rules.models import Campaign
from rules.services import reference
from rules.services.handbook import handbook

MAX_QUERY = 100


def with_campaign(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the campaign that its address names, or one on a game's starter tables."""

    @wraps(view)
    def with_campaign(
        request: HttpRequest, pk: int = 0, game: str = "", **more: Any
    ) -> HttpResponse:
        if not game:
            return view(request, own_campaign(request, pk), **more)
        if game not in list(Game):
            raise Http404
        return view(request, reference.starter_campaign(Game(game)), **more)

    return require_safe(with_campaign)


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render_page(
        request, "handbook/games.html", {"books": {game: handbook(game) for game in Game}}
    )


@with_campaign
def contents(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:MAX_QUERY]
    context = {
        "query": query,
        "passages": reference.search(campaign, query) if query else [],
        "house_rules": reference.house_rules(campaign),
    }
    return render_page(
        request, "handbook/contents.html", context | _base_context(request, campaign)
    )


@with_campaign
def chapter(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    context = _base_context(request, campaign)
    for each in context["book"].chapters:
        if each.slug == slug:
            context |= {"chapter": each, "passages": reference.passages(campaign, each)}
            return render_page(request, "handbook/chapter.html", context)
    raise Http404


def _base_context(request: HttpRequest, campaign: Campaign) -> TemplateContext:
    """The handbook's shared context. The user's character lets the masthead link to the game."""
    own = characters_of(request.user).filter(campaign=campaign.pk or 0, deleted=False)
    return {"campaign": campaign, "book": handbook(Game(campaign.game)), "character": own.last()}
