"""Publishing, sharing, co-authors, and the files that a draft can be written to."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from characters.pages.rendering import render_page
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from haven.adventures.access import written_draft
from haven.adventures.models import Adventure, Draft, Sharing
from haven.adventures.services import drafts, exports, manuscripts, publishing
from haven.downloads import download
from haven.pdf import BOOKLET_PAPERS
from haven.queries import row_id
from rules.engine.errors import RuleError

MAX_SEED = 40


def publish(request: HttpRequest, pk: int) -> HttpResponse:
    draft = written_draft(request, pk)
    if request.method == "POST":
        limits.COSTLY.spend(request)
        try:
            messages.success(request, _carry_out(request, draft))
        except RuleError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    problems = manuscripts.book_of(draft).problems
    context = {
        "draft": draft,
        "adventure": draft.adventure,
        "is_owner": draft.adventure.owner_id == request.user.pk,
        "has_changes": drafts.has_unpublished_changes(draft),
        "blocking": sum(each.kind.stops_play for each in problems),
        "problems": len(problems),
        "sharings": Sharing.choices,
    }
    return render_page(request, "adventures/writing/publish.html", context)


def _carry_out(request: HttpRequest, draft: Draft) -> str:
    if request.POST.get("action") != "publish":
        return _share(request, draft.adventure)
    # Read outside the transaction, since a long book takes seconds.
    manuscript, report = manuscripts.manuscript_of(draft), "Published."
    with transaction.atomic():
        publishing.publish(draft, manuscript)
        receipts.record(request, report, request.path)
    return report


def _share(request: HttpRequest, adventure: Adventure) -> str:
    if adventure.owner_id != request.user.pk:
        raise PermissionDenied("Only the adventure's owner decides who reads and writes it.")
    action, value = request.POST.get("action"), request.POST.get("value", "")
    if action == "share" and value in Sharing.values:
        publishing.share(adventure, Sharing(value))
        return "Saved who may read it."
    if action == "invite":
        publishing.invite_coauthors(adventure, is_open=bool(value))
        return "Send the link to your co-authors." if value else "The invitation is ended."
    if action == "remove" and row_id(value):
        publishing.remove_coauthor(adventure, row_id(value))
        return "Removed the co-author, and ended the invitation."
    raise BadRequest("There is no such action.")


@limits.INVITATIONS
@receipts.once
def join(request: HttpRequest, link: str) -> HttpResponse:
    adventure = get_object_or_404(Adventure, coauthors_link=link, owner__is_active=True)
    if request.method == "POST":
        try:
            publishing.add_coauthor(adventure, ensure_user(request))
        except RuleError as error:
            messages.error(request, str(error))
        else:
            return redirect(drafts.draft_of(adventure))
    return render_page(request, "adventures/writing/join.html", {"adventure": adventure})


@require_safe
@limits.COSTLY
def export(request: HttpRequest, pk: int) -> HttpResponse:
    """The draft as `kind`: `md`, `twee`, `epub`, or a PDF's paper. With `shuffle`, by `seed`."""
    draft, kind = written_draft(request, pk), request.GET.get("kind", "md")
    seed = request.GET.get("seed", "").strip()[:MAX_SEED] if "shuffle" in request.GET else None
    kind, paper = ("pdf", kind) if kind in BOOKLET_PAPERS else (kind, "a5")
    if kind not in exports.KINDS:
        raise BadRequest("Haven writes no such kind of file.")
    try:
        if kind == "md" and seed is None:
            # As it is, so that an author can always take their words away.
            data, kind = manuscripts.as_file(draft)
        else:
            data = exports.export(manuscripts.manuscript_of(draft), kind, seed, paper)
            if kind in exports.TEXT_KINDS:
                data, kind = manuscripts.as_file(draft, data.decode(), kind)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("adventures:publish", pk)
    return download(data, draft.title, kind)
