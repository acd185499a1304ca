"""A fight's page, as one visitor may see it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from characters.forms.items import UseForm
from characters.pages.dispatch import serve_page
from characters.pages.forms import ActionForm
from characters.pages.rendering import TemplateContext, render_page
from characters.views.sheet import undo_context
from combat.access import fight_for
from combat.forms import fight as moves
from combat.forms import rulings
from combat.forms.contexts import FightContext
from combat.forms.odds import OwnOddsForm
from combat.models import Step
from combat.services import redo
from combat.services.loaded_fight import LoadedFight
from rules.access import own_seat
from rules.engine.fight import driver
from rules.engine.fight.choices import Offer, Prompt, Tactics
from rules.engine.fight.events import Event, Notice, RoundBegins
from rules.engine.fight.state import FightState
from rules.engine.options import Criticals
from rules.engine.systems.crusaders.events import Attacks

STEPS_SHOWN = 3
ROUNDS_SHOWN = 2
STEPS_PER_PAGE = 50

PLAYER_FORMS = (moves.ChoiceForm, moves.TacticsForm, OwnOddsForm)
REFEREE_FORMS = (moves.RunForm, moves.LeaveForm)
GROUP_REFEREE_FORMS = (
    rulings.AlertnessForm,
    rulings.BringInForm,
    rulings.CriticalForm,
    rulings.ModifierForm,
    rulings.RedoMoveForm,
    rulings.RemoveFighterForm,
    rulings.SwitchForm,
    rulings.TargetForm,
    rulings.UndoMoveForm,
)


def fight(request: HttpRequest, pk: int) -> HttpResponse:
    loaded = LoadedFight(fight_for(request, pk))
    page_context = _page_context(request, loaded)

    def context() -> TemplateContext:
        return _context(request, LoadedFight(loaded.fight) if request.method == "POST" else loaded)

    form_classes = _form_classes(request, page_context)
    return serve_page(request, "combat/fight.html", page_context, form_classes, context)


def _page_context(request: HttpRequest, loaded: LoadedFight) -> FightContext:
    campaign, own = loaded.fight.campaign, loaded.owned_by(request.user)
    actor = request.POST.get("actor", "")
    if actor not in own:
        actor = own[0] if own else ""
    is_group_referee = not campaign.is_solo and campaign.is_refereed_by(request.user)
    return FightContext(
        campaign=campaign,
        fight=loaded.fight,
        actor=actor,
        character=loaded.participants[actor].character if actor else None,
        member=own_seat(request, campaign.pk) if is_group_referee else None,
    )


def _form_classes(request: HttpRequest, page_context: FightContext) -> list[type[ActionForm]]:
    campaign = page_context.campaign
    classes: list[type[ActionForm]] = [*PLAYER_FORMS]
    if page_context.character:
        classes.append(UseForm)
        if campaign.is_solo:
            classes += [moves.UndoInFightForm, moves.RedoInFightForm]
    if campaign.is_refereed_by(request.user):
        classes += REFEREE_FORMS
    if page_context.member:
        classes += GROUP_REFEREE_FORMS
    return classes


@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    fight = fight_for(request, pk)
    steps = Paginator(fight.steps.defer("before"), STEPS_PER_PAGE).get_page(request.GET.get("page"))
    unlogged = [] if steps.has_next() else LoadedFight(fight).unlogged_events
    context = {"campaign": fight.campaign, "fight": fight, "steps": steps, "unlogged": unlogged}
    return render_page(
        request,
        "combat/log.html",
        context | {"hidden": fight.campaign.hides_foes_from(request.user)},
    )


def _context(request: HttpRequest, bout: LoadedFight) -> TemplateContext:
    fight, state = bout.fight, bout.state
    prompts = {prompt.actor: prompt for prompt in driver.open_prompts(state)}
    actor = _actor(request, bout, list(prompts))
    prompt = None if fight.paused else prompts.get(actor)
    steps = fight.steps.defer("before").reverse()[: STEPS_SHOWN + len(bout.participants) - 1]
    told = _with_attacks(steps)
    if bout.unlogged_events:
        told[:1] = [(*(told[0] if told else ()), *bout.unlogged_events)]
    context: TemplateContext = {
        "hidden": fight.campaign.hides_foes_from(request.user),
        "state": state,
        "board": f"combat/boards/{state.system}.html",
        "me": state.fighter(actor) if actor else None,
        "waiting": [state.fighter(key) for key in prompts],
        "prompt": prompt,
        "targets": [pick.key for pick in prompt.targets] if prompt else [],
        "steps": [_last_rounds(events) for events in told],
    }
    if state.options.criticals == Criticals.FLAGGED:
        context["flagged"] = any(_is_critical(e) for _, events in context["steps"] for e in events)
    tactics = bout.standing_choices.get(actor)
    if prompt:
        context["offers"] = _usual_first(state, prompt, tactics or Tactics())
    if not context["hidden"]:
        context["unbeatable"] = driver.unbeatable(state)
    if tactics:
        context["habits"] = moves.TacticsForm.lines(fight, tactics)
    if actor in bout.owned_by(request.user):
        context |= {"character": bout.sheets[actor].character, "sheet": bout.sheets[actor]}
    if fight.campaign.is_solo and "character" in context:
        character = context["character"]
        entries = undo_context(request, character, character.journal.defer("changes").last())
        context |= {
            key: each for key, each in entries.items() if each and each.at >= fight.started_at
        }
    elif steps and fight.campaign.is_refereed_by(request.user):
        undone = redo.step_to_redo(fight, steps[0])
        context["to_undo"] = capfirst(redo.move_name(steps[0]))
        context["to_redo"] = undone and capfirst(redo.move_name(undone))
    return context


def _actor(request: HttpRequest, bout: LoadedFight, asked: list[str]) -> str:
    """Whom the visitor plays just now: one who is asked something, or else his own."""
    own = bout.owned_by(request.user)
    his = own + asked if bout.fight.campaign.is_refereed_by(request.user) else own
    wanted = (request.GET.get("as"), *his)
    return next((key for key in wanted if key in asked and key in his), own[0] if own else "")


def _usual_first(state: FightState[Any], prompt: Prompt, tactics: Tactics) -> list[Offer]:
    """What his standing choices would do gets the biggest button."""
    usual = state.suggest(prompt, tactics).action
    return sorted(prompt.offers, key=lambda offer: offer.action != usual)


def _with_attacks(steps: Iterable[Step]) -> list[Sequence[Event]]:
    """Newest first. An attack that waited for its defence is shown together with it."""
    told: list[Sequence[Event]] = []
    for step in steps:
        events: Sequence[Event] = step.events
        if told and events and isinstance(events[-1], Attacks):
            told[-1], events = (events[-1], *told[-1]), events[:-1]
        if events:
            told.append(events)
    return told


def _is_critical(event: Event) -> bool:
    total = getattr(event, "total", None)
    return (
        total.critical if total else isinstance(event, Notice) and event.about == "critical_damage"
    )


def _last_rounds(events: Sequence[Event]) -> tuple[int, Sequence[Event]]:
    """How many rounds of a long step are left out, and the events of the rest."""
    starts = [place for place, event in enumerate(events) if isinstance(event, RoundBegins)]
    skipped = max(0, len(starts) - ROUNDS_SHOWN)
    return skipped, events[starts[skipped] :] if skipped else events
