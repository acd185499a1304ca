"""A fight's page, as one visitor may see it."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from characters.forms.items import UseForm
from characters.models import Character
from characters.pages.dispatch import serve_page
from characters.pages.forms import ActionForm
from characters.pages.rendering import TemplateContext, render_page
from characters.services.sheet_rows import latest_entry
from characters.views.sheet import undo_context
from combat.access import fight_after_post, fight_for, fight_to_show, loaded_fight_for
from combat.forms import allies, conditions, rulings
from combat.forms import fight as moves
from combat.forms.contexts import FightContext
from combat.forms.odds import OwnOddsForm
from combat.models import Fight
from combat.services import fight_log, redo
from combat.services.fight_lines import lines_by_step
from combat.services.loaded_fight import LoadedFight
from combat.services.visibility import Viewer
from combat.views.shared_parts import Aim, shared_parts
from rules.access import own_seat
from rules.engine.fight import driver
from rules.engine.fight.choices import Prompt, Tactics
from rules.engine.fight.registry import get_system

PLAYER_FORMS = (moves.ChoiceForm, moves.TacticsForm, OwnOddsForm)
REFEREE_FORMS = (
    moves.RunForm,
    moves.LeaveForm,
    allies.BringInAllyForm,
    allies.HandOverAllyForm,
    conditions.ConditionForm,
    conditions.LiftConditionForm,
)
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
    is_post = request.method == "POST"
    loaded = loaded_fight_for(request, pk) if is_post else fight_to_show(request, pk)
    page_context = _page_context(request, loaded)

    def context() -> TemplateContext:
        return _context(request, fight_after_post(request, loaded) if is_post else loaded)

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
        loaded=loaded,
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
    viewer = Viewer.of(fight.campaign, request.user)
    page = Paginator(fight_log.log_pages(fight), 1).get_page(request.GET.get("page"))
    steps = fight.steps.filter(pk__in=page[0]).defer("before")
    unlogged = [] if page.has_next() else LoadedFight(fight).unlogged_events
    by_step = lines_by_step(map(viewer.events, [*(step.events for step in steps), unlogged]))
    context = {
        "campaign": fight.campaign,
        "fight": fight,
        "page": page,
        "lines": [line for lines in by_step for line in lines],
    }
    return render_page(request, "combat/log.html", context)


def _context(request: HttpRequest, loaded: LoadedFight) -> TemplateContext:
    fight, state = loaded.fight, loaded.state
    viewer = Viewer.of(fight.campaign, request.user)
    prompts = {prompt.actor: prompt for prompt in driver.open_prompts(state)}
    actor = _actor(request, loaded, prompts)
    on_each_side = Counter(fighter.side for fighter in state.fighters)
    context: TemplateContext = {
        "fight": fight,
        "campaign": fight.campaign,
        "system": state.system,
        "system_rules": get_system(state.system),
        "round": state.round,
        "endings": state.endings,
        "story_rules": state.story,
        "foes_to_come": len(state.waiting),
        "board": f"combat/boards/{state.system}.html",
        "folds_numbers": viewer.sees_foes and max(on_each_side.values()) > 2,
        "waiting": [viewer.fighter(state.fighter(key)) for key in prompts],
        "unbeatable": driver.unbeatable(state) if viewer.sees_foes else [],
        "me": state.fighter(actor) if actor else None,
        "with_abilities": [
            each
            for each in state.fighters
            if each.abilities and each.standing and (viewer.sees_foes or each.on_party_side)
        ],
        "has_allies": any(each.is_ally and not each.gone for each in state.fighters),
    }
    tactics, aim = loaded.standing_choices.get(actor), None
    if actor in _open_to(request, loaded, prompts) and not fight.paused:
        prompt = viewer.prompt(prompts[actor])
        context["prompt"] = prompt
        if len(prompt.targets) > 1:
            aim = Aim(actor, tuple(pick.key for pick in prompt.targets), prompt.target)
        context["usual"] = usual = state.suggest(prompt, tactics or Tactics())
        # The usual choice comes first, and gets the biggest button.
        context["offers"] = sorted(prompt.offers, key=lambda offer: offer.action != usual.action)
    context["parts"] = shared_parts(loaded, viewer, aim)
    if tactics:
        context["habits"] = moves.TacticsForm.lines(fight, tactics)
    own = loaded.owned_by(request.user)
    if own and (actor in own or actor not in loaded.participants):
        sheet = loaded.sheets[actor if actor in own else own[0]]
        context |= {"character": sheet.character, "sheet": sheet}
    return context | _undo_context(request, fight, context.get("character"))


def _undo_context(
    request: HttpRequest, fight: Fight, character: Character | None
) -> TemplateContext:
    """What Undo and Redo would do: a lone player's latest change, or a group's latest move."""
    if fight.campaign.is_solo and character:
        entries = undo_context(request, character, latest_entry(character))
        return {key: each for key, each in entries.items() if each and each.at >= fight.started_at}
    if fight.campaign.is_refereed_by(request.user) and (steps := fight_log.latest_steps(fight, 1)):
        undone = redo.step_to_redo(fight, steps[0])
        return {
            "to_undo": capfirst(redo.move_name(steps[0])),
            "to_redo": undone and capfirst(redo.move_name(undone)),
        }
    return {}


def _actor(request: HttpRequest, loaded: LoadedFight, prompts: dict[str, Prompt]) -> str:
    """The fighter whom the visitor plays just now: one who is asked something, or their own."""
    own, asked = loaded.owned_by(request.user), _open_to(request, loaded, prompts)
    wanted = (request.GET.get("as"), *own, *asked)
    return next((key for key in wanted if key in asked), own[0] if own else "")


def _open_to(request: HttpRequest, loaded: LoadedFight, prompts: dict[str, Prompt]) -> list[str]:
    """The ids of the fighters whose prompts the visitor may answer."""
    if loaded.fight.campaign.is_refereed_by(request.user):
        return list(prompts)
    played = loaded.played_by(request.user)
    return [key for key, prompt in prompts.items() if key in played and not prompt.compelled]
