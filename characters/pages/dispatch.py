"""Shows a page and carries out whichever of its forms is posted."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from characters.models import Character
from characters.pages.forms import ActionForm, OwnDiceForm, PanelForm
from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits, receipts
from haven.accounts.navigation import is_htmx, redirect_page, without_panel
from haven.accounts.services import ensure_user
from rules.models import Campaign


class Forms:
    """A page's forms by action, for its template. Only those that it shows are built."""

    def __init__(self, kinds: Sequence[type[ActionForm]], scene: TemplateContext) -> None:
        self._kinds = {kind.action: kind for kind in kinds}
        self._scene = scene
        self._built: dict[str, ActionForm] = {}

    def __getitem__(self, action: str) -> ActionForm:
        if action not in self._built:
            self._built[action] = self._kinds[action](self._scene)
        return self._built[action]

    def posted(self, request: HttpRequest) -> ActionForm:
        kind = self._kinds.get(request.POST.get("action", ""))
        if kind is None:
            raise BadRequest("This page has no such form.")
        return kind(self._scene, data=request.POST, files=request.FILES)

    def opened(self, request: HttpRequest) -> ActionForm | None:
        kind = self._kinds.get(request.GET.get("open", ""))
        return kind(self._scene, initial=request.GET.dict()) if kind else None

    def keep(self, form: ActionForm) -> None:
        self._built[form.action] = form


def page(
    request: HttpRequest,
    template: str,
    subject: Character | Campaign,
    kinds: Sequence[type[ActionForm]],
    context: Callable[[], TemplateContext] = dict,
    *,
    next_url: str = "",
    **scene: Any,
) -> HttpResponse:
    """Carry out a posted form, then show the page. `context` is called after the change."""
    if isinstance(subject, Character):
        scene["character"] = subject
    scene["campaign"] = campaign = subject.campaign if isinstance(subject, Character) else subject
    forms, refused = Forms((*kinds, OwnDiceForm), scene), None
    if request.method == "POST":
        form = forms.posted(request)
        if form.costly:
            limits.COSTLY.spend(request)
        form.on_success = lambda done: receipts.record(
            request, done.report, done.next_url or next_url
        )
        if form.attempt(ensure_user(request)):
            if form.report:
                messages.success(request, form.report)
            if form.next_url or next_url or not is_htmx(request):
                return redirect_page(request, form.next_url or next_url or without_panel(request))
        else:
            forms.keep(refused := form)
    opened = refused if request.method == "POST" else forms.opened(request)
    shown = {
        **scene,
        "refereeing": campaign.is_refereed_by(request.user),
        "forms": forms,
        "refused": refused,
        "opened": opened if isinstance(opened, PanelForm) and opened.panel else None,
        **context(),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused and refused.errors else HTTPStatus.OK
    return render_page(request, template, shown, status)


def render_preview(
    request: HttpRequest, template: str, character: Character, kind: type[ActionForm]
) -> HttpResponse | None:
    """The sums for choices that are not yet saved, if that is what htmx asks for."""
    if "preview" not in request.POST:
        return None
    form = kind({"character": character, "campaign": character.campaign}, data=request.POST)
    form.is_valid()
    return render_page(request, f"{template}#preview", {"form": form})
