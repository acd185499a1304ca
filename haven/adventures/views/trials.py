"""“Play from here”."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.access import characters_of
from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits
from haven.accounts.services import ensure_user
from haven.adventures.access import written_draft
from haven.adventures.forms.editing import TrialForm
from haven.adventures.forms.library import reasons_of
from haven.adventures.services import manuscripts, trials
from rules.engine.adventures.writing.outline import Outline
from rules.engine.errors import RuleError

LAST_TRIAL = "last_trial"
"""The session's key for what was last typed, since an author tries the same thing many times."""


def start(request: HttpRequest, pk: int) -> HttpResponse:
    draft, section = written_draft(request, pk), request.GET.get("section", "")
    outline = Outline(draft.text)
    game, own = manuscripts.head_of(outline).game, characters_of(request.user)
    last = request.session.get(LAST_TRIAL, {})
    form = TrialForm(
        game, own, request.POST or None, initial=last if last.get("draft") == pk else {}
    )
    context: TemplateContext = {
        "draft": draft,
        "form": form,
        "piece": outline.by_address.get(section),
    }
    if form.is_valid():
        limits.COSTLY.spend(request)
        try:
            character = trials.start_trial(draft, ensure_user(request), form.start_at(section))
        except RuleError as error:
            context["reasons"] = reasons_of(error)
        else:
            request.session[LAST_TRIAL] = form.cleaned_data | {"draft": pk}
            return redirect("adventures:read", character.pk)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render_page(request, "adventures/writing/try.html", context, status)
