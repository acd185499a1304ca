"""Making a character, one saved step at a time."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import own_character
from characters.forms.by_page import SHOP_FORMS
from characters.forms.creation import background, finish, gifts, paper, scores
from characters.forms.creation.finish import LastDetailsForm
from characters.forms.crusaders.skills import SkillsForm
from characters.forms.roster import DeleteForm
from characters.models import Character
from characters.pages.context import PageContext
from characters.pages.dispatch import render_preview, serve_page
from characters.pages.forms import ActionForm
from characters.pages.rendering import TemplateContext
from characters.services.creation import steps
from characters.services.sheets import build_sheet
from characters.views.sheet import shop_context
from haven.accounts.navigation import redirect_page

FORMS: dict[str, tuple[type[ActionForm], ...]] = {
    "scores": (scores.RollScoresForm, scores.TypeScoresForm),
    "era": (background.EraForm,),
    "background": (background.BackgroundForm,),
    "paper": (paper.PaperForm,),
    "skills": (SkillsForm,),
    "gifts": (gifts.RollGiftsForm,),
    "shop": SHOP_FORMS,
    "details": (LastDetailsForm,),
}
PREVIEWS = {"background": "characters/wizard/background.html", "skills": "characters/skills.html"}


def make(request: HttpRequest, pk: int, slug: str) -> HttpResponse:
    character = own_character(request, pk)
    by_slug = {step.slug: step for step in steps.steps_of(character)}
    if slug not in FORMS:
        raise Http404
    if character.finished or slug not in by_slug:
        return redirect_page(request, character.get_absolute_url())
    if blocker := steps.blocking_step(character, by_slug[slug]):
        messages.warning(request, f"{blocker.task} first.")
        return redirect_page(request, _step_url(character, blocker.slug))
    if slug in PREVIEWS:
        preview = render_preview(request, PREVIEWS[slug], character, FORMS[slug][0])
        if preview:
            return preview
    # A step's links are submit buttons, so that leaving it in any direction saves it.
    goto = request.POST.get("goto") or request.POST.get("agreed") or request.POST.get("keep", "")
    return serve_page(
        request,
        f"characters/wizard/{slug}.html",
        PageContext.for_character(character),
        (*FORMS[slug], finish.FinishForm, DeleteForm),
        lambda: _step_context(request, character, by_slug[slug]),
        next_url=_step_url(character, goto) if goto in by_slug else "",
    )


def _step_context(request: HttpRequest, character: Character, step: steps.Step) -> TemplateContext:
    all_steps = steps.steps_of(character)
    place = all_steps.index(step)
    context = {
        "sheet": build_sheet(character),
        "step": step,
        "steps": [(each, bool(each.done(character))) for each in all_steps],
        "previous": all_steps[place - 1] if place else None,
        "following": all_steps[place + 1] if step != all_steps[-1] else None,
    }
    if step == steps.SHOP:
        context |= shop_context(request, character)
    return context


def _step_url(character: Character, slug: str) -> str:
    return reverse("characters:make", args=[character.pk, slug])
