"""A draft's earlier versions: their list, what has changed since each, and restoring."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits, receipts
from haven.accounts.services import ensure_user
from haven.adventures.access import written_draft
from haven.adventures.services import drafts
from rules.engine.adventures.writing.comparing import differences
from rules.engine.errors import RuleError

MOST_COMPARED = 100


@require_safe
def index(request: HttpRequest, pk: int) -> HttpResponse:
    draft = written_draft(request, pk)
    versions = (
        draft.versions.defer("text").select_related("written_by").order_by("-written_at", "-pk")
    )
    return render_page(
        request, "adventures/writing/versions.html", {"draft": draft, "versions": versions}
    )


@limits.EDITS
@receipts.once
def compare(request: HttpRequest, pk: int, version: int) -> HttpResponse:
    """A post restores the version: the piece that it names, or else all of it."""
    draft = written_draft(request, pk)
    earlier = get_object_or_404(draft.versions, pk=version)
    if request.method == "POST":
        try:
            drafts.restore_version(
                draft, ensure_user(request), earlier, request.POST.get("only", "")
            )
        except RuleError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, "Restored. The text that it replaced is in History too.")
            return redirect(request.path)
    found = differences(earlier.text, draft.text)
    context: TemplateContext = {
        "draft": draft,
        "version": earlier,
        "differences": found[:MOST_COMPARED],
    }
    context["more"] = len(found[MOST_COMPARED:])
    return render_page(request, "adventures/writing/version.html", context)
