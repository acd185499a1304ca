"""Shows a page and carries out whichever of its forms is posted."""

from collections.abc import Callable, Sequence
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from characters.models import Character
from characters.pages.context import PageContext
from characters.pages.forms import ActionForm, OwnDiceForm, PanelForm, VersionOf
from characters.pages.rendering import TemplateContext, render_page
from haven.accounts import limits, receipts
from haven.accounts.navigation import is_htmx, redirect_page, without_panel
from haven.accounts.services import ensure_user


class PageForms:
    """A page's forms by action. Each is built only when it is first asked for."""

    def __init__(self, form_classes: Sequence[type[ActionForm]], page_context: PageContext) -> None:
        self._classes = {form_class.action: form_class for form_class in form_classes}
        self._page_context = page_context
        self._built: dict[str, ActionForm] = {}

    def __getitem__(self, action: str) -> ActionForm:
        if action not in self._built:
            self._built[action] = self._classes[action](self._page_context)
        return self._built[action]

    def whose_version(self, action: str) -> VersionOf:
        """Whose version the form with that action checks."""
        return self._classes[action].whose_version(self._page_context)

    def posted(self, request: HttpRequest) -> ActionForm:
        """The form that a POST names, bound to its data."""
        form_class = self._classes.get(request.POST.get("action", ""))
        if form_class is None:
            raise BadRequest("This page has no such form.")
        return form_class(self._page_context, data=request.POST, files=request.FILES)

    def opened(self, request: HttpRequest) -> ActionForm | None:
        """The form that `?open=` names, filled in from the rest of the query."""
        form_class = self._classes.get(request.GET.get("open", ""))
        return form_class(self._page_context, initial=request.GET.dict()) if form_class else None

    def keep(self, form: ActionForm) -> None:
        """Show this form, with what was typed into it, in place of a blank one."""
        self._built[form.action] = form


def serve_page(
    request: HttpRequest,
    template: str,
    page_context: PageContext,
    form_classes: Sequence[type[ActionForm]],
    get_context: Callable[[], TemplateContext] | None = None,
    *,
    next_url: str = "",
) -> HttpResponse:
    """Carry out a posted form, then show the page or go on to `next_url`.

    `get_context` gives the template's further values. It is called after the change.
    """
    forms = PageForms((*form_classes, OwnDiceForm), page_context)
    refused = None
    if request.method == "POST":
        form = forms.posted(request)
        if not _carry_out(request, form, next_url):
            refused = form
            forms.keep(form)
        elif form.next_url or next_url or not is_htmx(request):
            return redirect_page(request, form.next_url or next_url or without_panel(request))
    opened = refused if request.method == "POST" else forms.opened(request)
    context = {
        **vars(page_context),
        "refereeing": page_context.campaign.is_refereed_by(request.user),
        "forms": forms,
        "refused": refused,
        "opened": opened if isinstance(opened, PanelForm) and opened.panel else None,
        **(get_context() if get_context else {}),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused and refused.errors else HTTPStatus.OK
    return render_page(request, template, context, status)


def _carry_out(request: HttpRequest, form: ActionForm, next_url: str) -> bool:
    """Attempt a form, leaving a receipt and a message if it goes through."""
    if form.costly:
        limits.COSTLY.spend(request)
    form.on_success = lambda done: receipts.record(request, done.report, done.next_url or next_url)
    if not form.attempt(ensure_user(request)):
        return False
    if form.report:
        messages.success(request, form.report)
    return True


def render_preview(
    request: HttpRequest, template: str, character: Character, kind: type[ActionForm]
) -> HttpResponse | None:
    """Render the totals for unsaved choices, or return None if no preview was asked for."""
    if "preview" not in request.POST:
        return None
    form = kind(PageContext.for_character(character), data=request.POST)
    form.is_valid()
    return render_page(request, f"{template}#preview", {"form": form})
