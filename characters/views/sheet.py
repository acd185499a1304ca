"""The pages of a finished character."""

from collections.abc import Callable
from functools import wraps
from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import own_character
from characters.forms.base import ActionForm
from characters.forms.details import RenameForm
from characters.forms.roster import CopyForm, DeleteForm
from characters.forms.shop import BuyForm, EquipForm, ReturnForm
from characters.forms.skills import SkillsForm
from characters.models import Character
from characters.services import shop as shop_service
from characters.services import steps
from characters.services.sheets import build_sheet
from characters.views.page import Context, go, page, show

SHOP_FORMS = (BuyForm, ReturnForm, EquipForm)


def in_play(view: Callable[[HttpRequest, Character], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the visitor's own character, or send him back to the wizard to finish it."""

    @wraps(view)
    def with_character(request: HttpRequest, pk: int) -> HttpResponse:
        character = own_character(request, pk)
        if character.finished:
            return view(request, character)
        step = steps.first_missing(character) or steps.SHOP
        return go(request, reverse("characters:make", args=[pk, step.slug]))

    return with_character


@in_play
def sheet(request: HttpRequest, character: Character) -> HttpResponse:
    template = f"characters/sheet/{character.campaign.game}.html"
    forms = (EquipForm, RenameForm, CopyForm, DeleteForm)
    return page(
        request,
        template,
        character,
        forms,
        lambda: {"sheet": build_sheet(character), "token": uuid4()},
    )


@in_play
def shop(request: HttpRequest, character: Character) -> HttpResponse:
    return page(
        request,
        "characters/shop.html",
        character,
        SHOP_FORMS,
        lambda: shop_context(request, character),
    )


@in_play
def skills(request: HttpRequest, character: Character) -> HttpResponse:
    if character.is_hero:
        raise Http404
    template = "characters/skills.html"
    return preview(request, template, character, SkillsForm) or page(
        request, template, character, [SkillsForm], next_url=character.get_absolute_url()
    )


def shop_context(request: HttpRequest, character: Character) -> Context:
    sheet, search = build_sheet(character), request.GET.get("q", "")
    return {
        "sheet": sheet,
        "search": search,
        "shelves": shop_service.shelves(sheet, search),
    }


def preview(
    request: HttpRequest, template: str, character: Character, kind: type[ActionForm]
) -> HttpResponse | None:
    """The sums for choices that are not yet saved, if that is what htmx asks for."""
    if "preview" not in request.POST:
        return None
    form = kind(character, request.POST)
    form.is_valid()
    return show(request, f"{template}#preview", {"form": form})
