"""The editor, and the list of a draft's sections."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from haven.adventures.access import written_draft
from haven.adventures.forms.editing import MAX_WHOLE, TextForm, as_field
from haven.adventures.models import Draft
from haven.adventures.services import drafts, editor, files, manuscripts
from haven.adventures.services.directive_help import help_for
from haven.downloads import picture
from rules.engine.adventures.writing import comparing, merging
from rules.engine.adventures.writing.outline import OPENING, Outline, Piece
from rules.engine.errors import RuleError

LAST_OPEN = "last_open"
MAX_SEARCH = 200
MOST_BESIDE = 500
"""A book with more sections than this has their list only on a page of its own."""


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """`section` in the query says which. With `whole`, the text is all of the book."""
    draft = written_draft(request, pk)
    if request.method != "POST":
        return _editor(request, draft)
    limits.EDITS.spend(request)
    if "text" in request.POST:
        return _save(request, draft)
    try:
        with transaction.atomic():
            address = _change_outline(request, draft)
            next_url = _url_of(draft, address)
            receipts.record(request, next_url=next_url)
    except RuleError as error:
        messages.error(request, str(error))
        typed = {request.POST.get("action", ""): request.POST.get("heading", "")}
        return _editor(request, draft, {"typed": typed}, HTTPStatus.UNPROCESSABLE_ENTITY)
    return redirect(next_url)


def _url_of(draft: Draft, address: str) -> str:
    return f"{draft.get_absolute_url()}?{urlencode({'section': address})}"


def _change_outline(request: HttpRequest, draft: Draft) -> str:
    """Add, rename or delete a section, or add a picture. Returns the section to show next."""
    user, heading = ensure_user(request), request.POST.get("heading", "")
    address = request.GET.get("section", OPENING)
    match request.POST.get("action"):
        case "add":
            return drafts.add_section(draft, user, heading or _free_number(draft), address)
        case "rename":
            return drafts.rename_section(draft, user, address, heading)
        case "delete":
            drafts.delete_section(draft, user, address)
            messages.success(request, f"Deleted #{address}. History can bring it back.")
            return OPENING
        case "picture":
            limits.COSTLY.spend(request)
            upload = request.FILES.get("file")
            if upload is None:
                raise RuleError("Choose a picture first.")
            path = manuscripts.add_picture(
                draft, upload.name or "", upload.read(files.MAX_BYTES + 1)
            )
            drafts.show_picture(draft, user, address, path, request.POST.get("shows", ""))
            return address
    raise BadRequest("There is no such action.")


def _free_number(draft: Draft) -> str:
    names = Outline(draft.text).by_address
    return next(str(number) for number in range(1, len(names) + 1) if str(number) not in names)


def _save(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Save the text. `saving.js` asks for JSON, and posts the form as it is to show a clash."""
    form, is_script = (
        TextForm(request.POST),
        "application/json" in request.headers.get("Accept", ""),
    )
    typed: TemplateContext = {key: request.POST.get(key, "") for key in ("heading", "seen", "text")}
    try:
        if not form.is_valid():
            raise RuleError(
                " ".join(str(each) for errors in form.errors.values() for each in errors)
            )
        seen, pieces = form.cleaned_data["seen"], form.pieces
        drafts.save_text(draft, ensure_user(request), seen, pieces, form.cleaned_data["submission"])
    except drafts.ClashError as clash:
        status = HTTPStatus.CONFLICT
        if is_script:
            return JsonResponse({}, status=status)
        typed |= {"seen": as_field(clash.overruling), "first_seen": as_field(seen)}
        typed["clashes"] = comparing.differences(draft.text, clash.own)[: editor.MOST_LISTED]
        return _editor(request, draft, typed | {"has_clash": True}, status)
    except RuleError as error:
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        if is_script:
            return JsonResponse({"refusal": str(error)}, status=status)
        messages.error(request, str(error))
        return _editor(request, draft, typed | {"is_refused": True}, status)
    if is_script:
        return JsonResponse({"seen": as_field(merging.seen_of(pieces))})
    messages.success(request, "Saved.")
    return redirect(request.get_full_path())


def _piece_asked_for(request: HttpRequest, outline: Outline) -> Piece | None:
    """The one in the query; or else the one that was last open, or the first section."""
    if "section" in request.GET:
        return outline.by_address.get(request.GET["section"])
    path, address = request.session.get(LAST_OPEN, ("", ""))
    last = outline.by_address.get(address) if path == request.path else None
    return last or outline.pieces[bool(outline.sections)]


def _listed(outline: Outline) -> list[Piece]:
    return outline.pieces if len(outline.sections) <= MOST_BESIDE else []


def _editor(
    request: HttpRequest,
    draft: Draft,
    typed: TemplateContext | None = None,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    outline = Outline(draft.text)
    asked = _piece_asked_for(request, outline)
    if asked is None and not typed:
        messages.error(request, "That section has been renamed or deleted.")
        return redirect(_url_of(draft, OPENING))
    piece, fits = asked or outline.pieces[0], len(draft.text) < MAX_WHOLE
    if request.session.get(LAST_OPEN) != [request.path, piece.address]:
        request.session[LAST_OPEN] = [request.path, piece.address]
    is_whole, head = fits and "whole" in request.GET, manuscripts.head_of(outline)
    context = {
        "draft": draft,
        "pieces": _listed(outline),
        "is_gone": asked is None,
        "piece": piece,
        "is_whole": is_whole,
        "fits_whole": fits,
        "heading": "" if is_whole else piece.heading,
        "text": draft.text if is_whole else piece.body,
        "seen": as_field(merging.seen_of(outline.pieces if is_whole else [piece])),
        "head": head,
        "helps": help_for(head.game, is_refereed=head.is_refereed),
        "beside": editor.beside(manuscripts.book_of(draft), outline, piece),
    }
    return render_page(request, "adventures/writing/edit.html", context | (typed or {}), status)


@require_safe
@limits.EDITS
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    """What is beside the text. In the whole book, `heading` is the one above the cursor."""
    draft = written_draft(request, pk)
    outline, heading = Outline(draft.text), request.GET.get("heading")
    by_heading = (
        each for each in outline.pieces if each.heading.strip() == (heading or "").strip()
    )
    piece = _piece_asked_for(request, outline) if heading is None else next(by_heading, None)
    beside = editor.beside(manuscripts.book_of(draft), outline, piece or outline.pieces[0])
    context = {
        "draft": draft,
        "beside": beside,
        "piece": beside.piece,
        "pieces": _listed(outline),
        "is_redrawn": True,
    }
    return render_page(request, "adventures/writing/beside.html", context)


@require_safe
@limits.EDITS
def contents(request: HttpRequest, pk: int) -> HttpResponse:
    draft, words = written_draft(request, pk), request.GET.get("q", "").strip()[:MAX_SEARCH]
    outline = Outline(draft.text)
    matches = editor.search(outline, words) if words else []
    context = {"draft": draft, "pieces": outline.pieces, "words": words, "matches": matches}
    return render_page(request, "adventures/writing/contents.html", context)


@require_safe
def draft_picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    if row := written_draft(request, pk).pictures.filter(key=key).first():
        return picture(bytes(row.data))
    raise Http404
