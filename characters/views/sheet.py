"""The pages of a finished character."""

from datetime import timedelta
from uuid import uuid4

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from characters.forms import actions, details, items
from characters.forms.crusaders import checks
from characters.forms.crusaders.actions import (
    FaithForm,
    HitPointsForm,
    IllusionForm,
    LevelForm,
    PowerForm,
)
from characters.forms.crusaders.details import CrusaderDetailsForm
from characters.forms.crusaders.items import FindArmourForm, FindSupplyForm, FindWeaponForm
from characters.forms.crusaders.skills import SkillsForm
from characters.forms.gamebook import book
from characters.forms.gamebook.actions import (
    AcceptForm,
    CheckForm,
    CurseForm,
    PointsForm,
    TrainingForm,
)
from characters.forms.gamebook.items import FindGearForm
from characters.forms.roster import DeleteForm
from characters.forms.shop import BuyForm, EquipForm, ReturnForm
from characters.forms.transfer import CopyForm
from characters.models import Character, JournalEntry
from characters.pages.decorators import with_finished_character
from characters.pages.dispatch import page, render_preview
from characters.pages.rendering import TemplateContext
from characters.services import redo, undo
from characters.services import shop as shop_service
from characters.services.sheets import build_sheet
from haven.accounts.services import ensure_user

NEWS_LASTS = timedelta(minutes=3)
ENTRIES_PER_PAGE = 40

SHOP_FORMS = (BuyForm, ReturnForm, EquipForm, items.DropForm)
SHEET_FORMS = (
    *(
        CopyForm,
        DeleteForm,
        items.QuietEquipForm,
        items.QuietUseForm,
        items.DropForm,
        items.GrantForm,
    ),
    *(
        actions.UndoForm,
        actions.RedoForm,
        actions.DiceTrayForm,
        actions.TimeForm,
        actions.MoneyForm,
        actions.NoteForm,
    ),
    *(actions.ConditionForm, actions.CureForm, actions.AnswerCallForm, items.GiveForm),
)
HERO_FORMS = (
    *(details.DetailsForm, book.BookForm, FindGearForm, CheckForm, AcceptForm),
    *(PointsForm, CurseForm, TrainingForm, book.SectionForm, book.BookmarkForm),
    book.ReturnToBookmarkForm,
)
CRUSADER_FORMS = (
    *(
        CrusaderDetailsForm,
        FindWeaponForm,
        FindArmourForm,
        FindSupplyForm,
    ),
    *(checks.CheckForm, checks.GiftForm, checks.CounterRollForm, checks.SeeThroughForm),
    *(HitPointsForm, FaithForm, LevelForm, PowerForm),
    IllusionForm,
)


@with_finished_character
def sheet(request: HttpRequest, character: Character) -> HttpResponse:
    def context() -> TemplateContext:
        news = character.journal.defer("changes").last()
        is_news = news and news.kind != "creation" and timezone.now() - news.at < NEWS_LASTS
        return {
            "sheet": build_sheet(character),
            "token": uuid4(),
            "news": news if is_news else None,
            **(undo_context(request, character, news) if is_news else {}),
        }

    forms = (*SHEET_FORMS, *(HERO_FORMS if character.is_hero else CRUSADER_FORMS))
    return page(
        request, f"characters/sheet/{character.campaign.game}.html", character, forms, context
    )


@with_finished_character
def journal(request: HttpRequest, character: Character) -> HttpResponse:
    def context() -> TemplateContext:
        entries = Paginator(character.journal.select_related("author").reverse(), ENTRIES_PER_PAGE)
        return {
            "entries": entries.get_page(request.GET.get("page")),
            **undo_context(request, character),
        }

    forms = (actions.UndoForm, actions.RedoForm)
    return page(request, "characters/journal.html", character, forms, context)


@with_finished_character
def shop(request: HttpRequest, character: Character) -> HttpResponse:
    return page(
        request,
        "characters/shop.html",
        character,
        SHOP_FORMS,
        lambda: shop_context(request, character),
    )


@with_finished_character
def skills(request: HttpRequest, character: Character) -> HttpResponse:
    if character.is_hero:
        raise Http404
    template = "characters/skills.html"
    return render_preview(request, template, character, SkillsForm) or page(
        request, template, character, [SkillsForm], next_url=character.get_absolute_url()
    )


def undo_context(
    request: HttpRequest, character: Character, latest: JournalEntry | None = None
) -> TemplateContext:
    """The entries that the visitor can undo and redo. Knowing the `latest` saves both queries."""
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
        "search": search,
        "shelves": shop_service.listings_by_kind(sheet, search),
    }
