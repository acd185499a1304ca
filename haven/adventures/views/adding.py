"""The ways to a new adventure or a new text: from a file, after a preview, or from nothing."""

from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits, receipts
from haven.accounts.models import User
from haven.accounts.services import ensure_user
from haven.adventures.access import campaign_written_for, written_adventure
from haven.adventures.forms.library import AdventureFileForm, NewAdventureForm, reasons_of
from haven.adventures.models import Adventure
from haven.adventures.services import drafts, library, previews
from haven.adventures.services.files import Manuscript
from rules.engine.adventures.writing.outline import Outline
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.models import Campaign

MOST_SHOWN = 50


def add(request: HttpRequest) -> HttpResponse:
    return _take_file(request, None)


def replace(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_file(request, written_adventure(request, pk))


def _take_file(request: HttpRequest, replaced: Adventure | None) -> HttpResponse:
    token = request.POST.get("preview")
    has_file = request.method == "POST" and not token
    form = AdventureFileForm(request.POST, request.FILES) if has_file else AdventureFileForm()
    context: TemplateContext = {"form": form, "replaced": replaced}
    campaign = replaced.table if replaced else campaign_written_for(request)
    try:
        if token:
            return _keep(request, previews.held(ensure_user(request), token), replaced, campaign)
        if form.is_valid():
            limits.COSTLY.spend(request)
            context |= _preview(request, form.read(campaign))
            return render_page(request, "adventures/found.html", context)
    except RuleError as error:
        context["reasons"] = reasons_of(error)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if request.method == "POST" else HTTPStatus.OK
    return render_page(request, "adventures/add.html", context, status)


def _preview(request: HttpRequest, manuscript: Manuscript) -> TemplateContext:
    book, sections = manuscript.book, manuscript.book.sections.values()
    if not sections:
        book.require_playable()
    problems = sorted(book.problems, key=lambda problem: not problem.kind.stops_play)
    return {
        "token": previews.hold(ensure_user(request), manuscript),
        "manuscript": manuscript,
        "links": sum(len(section.links) for section in sections),
        "foes": sum(len(section.foes) for section in sections),
        "problems": problems[:MOST_SHOWN],
        "more_problems": len(problems[MOST_SHOWN:]),
        "is_playable": _is_playable(manuscript),
        "first": Outline(manuscript.source).by_address.get(book.head.start),
    }


def _is_playable(manuscript: Manuscript) -> bool:
    return not any(each.kind.stops_play for each in manuscript.book.problems)


@transaction.atomic
def _keep(
    request: HttpRequest,
    manuscript: Manuscript,
    replaced: Adventure | None,
    campaign: Campaign | None,
) -> HttpResponse:
    user = ensure_user(request)
    if _is_playable(manuscript):
        stored = _publish(user, manuscript, replaced, campaign)
        report, next_url = f"{stored} is in your library.", stored.get_absolute_url()
        if campaign:
            report = f"{campaign} has {stored}."
            next_url = reverse("evenings:adventures", args=[campaign.pk])
    else:
        draft = (
            drafts.replace_with_file(replaced, user, manuscript)
            if replaced
            else drafts.add_unfinished(user, manuscript, campaign)
        )
        report, next_url = f"{draft} is kept as a draft.", draft.get_absolute_url()
    previews.forget(user)
    receipts.record(request, report, next_url)
    messages.success(request, report)
    return redirect(next_url)


def _publish(
    user: User, manuscript: Manuscript, replaced: Adventure | None, campaign: Campaign | None
) -> Adventure:
    if replaced is None:
        return library.add_adventure(user, manuscript, campaign)
    drafts.replace_with_file(replaced, user, manuscript)
    library.replace_text(replaced, manuscript)
    return replaced


@receipts.once
def write(request: HttpRequest) -> HttpResponse:
    form, campaign = NewAdventureForm(request.POST or None), campaign_written_for(request)
    if campaign:
        form.fields["game"].initial, form.fields["game"].disabled = campaign.game, True
    if form.is_valid():
        limits.COSTLY.spend(request)
        title, game = form.cleaned_data["title"], Game(form.cleaned_data["game"])
        try:
            return redirect(drafts.start_writing(ensure_user(request), title, game, campaign))
        except RuleError as error:
            form.add_error("title", str(error))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render_page(request, "adventures/write.html", {"form": form}, status)
