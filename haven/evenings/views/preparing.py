"""A referee's list of adventures, and what can be printed of them."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from characters.pages.context import PageContext
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext
from haven.accounts import limits
from haven.adventures.services.exports import typeset_apart
from haven.downloads import download
from haven.evenings.forms import adventures as forms
from haven.evenings.forms.scenes import FirstEveningForm, GoFromElsewhereForm
from haven.evenings.services import adventures, printing
from haven.pdf import BOOKLET_PAPERS, Document
from rules.access import own_seat
from rules.engine.errors import RuleError
from rules.models import Campaign

FORMS = (
    forms.EditAdventureForm,
    forms.RemoveAdventureForm,
    forms.TakeAdventureForm,
    FirstEveningForm,
    GoFromElsewhereForm,
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    member = own_seat(request, pk, is_referee=True)
    campaign = member.campaign

    def context() -> TemplateContext:
        own = list(campaign.adventures.all())
        return {
            "adventures": own,
            "with_changes": adventures.with_unpublished_changes(campaign),
            "drafts": adventures.unpublished_drafts(campaign, member.user),
            "offers_first_evening": not own and adventures.suits_first_evening(campaign),
        }

    page_context = PageContext(campaign=campaign, member=member)
    return serve_page(request, "evenings/adventures.html", page_context, FORMS, context)


@require_safe
def scenes_pdf(request: HttpRequest, pk: int, adventure: int) -> HttpResponse:
    campaign = own_seat(request, pk, is_referee=True).campaign
    own = get_object_or_404(campaign.adventures, pk=adventure)
    return _pdf(request, campaign, own.title, lambda: printing.scenes_document(own))


@require_safe
def handouts_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_seat(request, pk, is_referee=True).campaign
    title = f"{campaign} - handouts"
    return _pdf(request, campaign, title, lambda: printing.handouts_document(campaign))


def _pdf(
    request: HttpRequest, campaign: Campaign, title: str, make: Callable[[], Document]
) -> HttpResponse:
    limits.COSTLY.spend(request)
    paper = request.GET.get("paper", "a4").lower()
    if paper not in BOOKLET_PAPERS:
        raise BadRequest("The paper is a4, a5 or letter.")
    try:
        return download(typeset_apart(title, make(), paper), title, "pdf")
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("evenings:adventures", campaign.pk)
