"""The pages of a finished character."""

from datetime import timedelta
from uuid import uuid4

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from characters.forms.actions import RedoForm, UndoForm
from characters.forms.by_page import SHOP_FORMS, forms_of
from characters.models import Character, JournalEntry
from characters.pages.context import PageContext
from characters.pages.decorators import with_finished_character
from characters.pages.dispatch import render_preview, serve_page
from characters.pages.rendering import TemplateContext
from characters.services import redo, undo
from characters.services import shop as shop_service
from characters.services.sheet_rows import latest_entry
from characters.services.sheets import build_sheet
from characters.services.stories import story_of
from haven.accounts.services import ensure_user

NEWS_LASTS = timedelta(minutes=3)
ENTRIES_PER_PAGE = 40


@with_finished_character
def sheet(request: HttpRequest, character: Character) -> HttpResponse:
    return serve_page(
        request,
        sheet_template(character),
        PageContext.for_character(character),
        forms_of(character.campaign).sheet,
        lambda: sheet_context(request, character),
    )


def sheet_template(character: Character) -> str:
    return f"characters/sheet/{character.campaign.game}.html"


def sheet_context(request: HttpRequest, character: Character) -> TemplateContext:
    news = latest_entry(character)
    is_news = news and news.kind != "creation" and timezone.now() - news.at < NEWS_LASTS
    return {
        "sheet": build_sheet(character),
        "story": story_of(character),
        "token": uuid4(),
        "news": news if is_news else None,
        **(undo_context(request, character, news) if is_news else {}),
    }


@with_finished_character
def journal(request: HttpRequest, character: Character) -> HttpResponse:
    def context() -> TemplateContext:
        entries = Paginator(character.journal.select_related("author").reverse(), ENTRIES_PER_PAGE)
        return {
            "entries": entries.get_page(request.GET.get("page")),
            "item_names": {row.key: str(row) for row in character.possessions.all()},
            **undo_context(request, character),
        }

    page_context, forms = PageContext.for_character(character), (UndoForm, RedoForm)
    return serve_page(request, "characters/journal.html", page_context, forms, context)


@with_finished_character
def shop(request: HttpRequest, character: Character) -> HttpResponse:
    return serve_page(
        request,
        "characters/shop.html",
        PageContext.for_character(character),
        SHOP_FORMS,
        lambda: shop_context(request, character),
    )


@with_finished_character
def skills(request: HttpRequest, character: Character) -> HttpResponse:
    forms = forms_of(character.campaign).skills
    if not forms:
        raise Http404
    template = "characters/skills.html"
    if preview := render_preview(request, template, character, forms[0]):
        return preview
    return serve_page(
        request,
        template,
        PageContext.for_character(character),
        forms,
        next_url=character.get_absolute_url(),
    )


def undo_context(
    request: HttpRequest, character: Character, latest: JournalEntry | None = None
) -> TemplateContext:
    """The entries that the visitor can undo and redo. An undoable `latest` saves two queries."""
    user = ensure_user(request)
    to_undo: JournalEntry | None
    if latest and latest.undoable:
        to_undo, to_redo = latest, None
    else:
        to_undo, to_redo = undo.next_to_undo(character), redo.next_to_redo(character)
    refereeing = character.campaign.is_refereed_by(user)
    return {
        "to_undo": to_undo if to_undo and (refereeing or undo.may_undo(to_undo, user)) else None,
        "to_redo": to_redo if to_redo and redo.may_redo(character, to_redo, user) else None,
    }


def shop_context(request: HttpRequest, character: Character) -> TemplateContext:
    sheet, search = build_sheet(character), request.GET.get("q", "")
    return {
        "sheet": sheet,
        "story": story_of(character),
        "search": search,
        "shelves": shop_service.listings_by_kind(sheet, search),
    }
