"""Sheets and the reference, as PDFs."""

import json
from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Character
from characters.pages.decorators import with_finished_character
from characters.pages.rendering import render_page
from characters.services.party import queries
from characters.services.sheets import build_sheet
from characters.services.transfer import printing
from characters.views.handbook import with_campaign
from haven.accounts import limits
from haven.downloads import download
from haven.pdf import PAPERS, Document, MissingLetterError, TooLongError, typeset
from rules.access import own_seat
from rules.engine.terms import Game
from rules.models import Campaign
from rules.services.reference import printed_reference
from rules.templatetags.handbook import handbook_url


@require_safe
@with_finished_character
def sheet(request: HttpRequest, character: Character) -> HttpResponse:
    document = printing.filled_sheet(build_sheet(character))
    return pdf_response(
        request, character.name, [document], {character.get_absolute_url(): character.name}
    )


@require_safe
def whole_party(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_seat(request, pk, is_referee=True).campaign
    sheets = queries.sheets_of(campaign, queries.playing_characters(campaign))
    documents = [printing.filled_sheet(each) for each in sheets]
    pages = {each.character.get_absolute_url(): each.character.name for each in sheets}
    blank = printing.blank_sheet(Game(campaign.game))
    return pdf_response(request, f"{campaign} - the party", documents or [blank], pages)


@with_campaign
def blank(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = Game(campaign.game)
    return pdf_response(request, f"{game.label} - blank sheet", [printing.blank_sheet(game)], {})


@with_campaign
def reference(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    document = printed_reference(campaign)
    pages = {f"{handbook_url(campaign)}gear/": "the gear and its prices"}
    return pdf_response(request, f"{document['name']} - reference", [document], pages)


def pdf_response(
    request: HttpRequest, title: str, documents: list[Document], pages: dict[str, str]
) -> HttpResponse:
    """Return the documents as a PDF, or an error page if they are too long or lack a letter.

    The error page links to `pages` (titles by URL), which the browser can print instead. If there
    is one page for each document, only those with the missing letter are offered.
    """
    limits.COSTLY.spend(request)
    paper = request.GET.get("paper", "a4").lower()
    if paper not in PAPERS:
        raise BadRequest("The paper is a4 or letter.")
    try:
        return download(typeset(title, documents, paper), title, "pdf")
    except MissingLetterError as error:
        if len(pages) == len(documents):
            affected = {}
            for (url, name), document in zip(pages.items(), documents, strict=True):
                if error.letter in json.dumps(document, ensure_ascii=False, default=str):
                    affected[url] = name
            pages = affected or pages
        context = {"fault": error, "pages": pages, "lacks_letter": True}
    except TooLongError as error:
        context = {"fault": error, "pages": pages}
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    return render_page(request, "characters/unprintable.html", context, status)
