from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.forms.items import DrinkForm
from characters.services import undo
from characters.services.sheets import build_sheet
from characters.views.page import Context, page, show
from combat.access import own_part
from combat.forms.fight import ChoiceForm, LeaveForm, RunForm, TacticsForm, UndoInFightForm
from combat.models import Participant
from combat.services import fights
from rules.engine.fight import driver
from rules.engine.fight.choices import Offer, Prompt
from rules.engine.fight.events import Event, RoundBegins
from rules.engine.fight.state import FightState

STEPS_SHOWN = 3
ROUNDS_SHOWN = 2
STEPS_PER_PAGE = 50


def fight(request: HttpRequest, pk: int) -> HttpResponse:
    participant = own_part(request, pk)
    return page(
        request,
        "combat/fight.html",
        participant.character,
        (ChoiceForm, RunForm, TacticsForm, LeaveForm, UndoInFightForm, DrinkForm),
        lambda: _context(participant),
        participant=participant,
    )


@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    participant = own_part(request, pk)
    steps = Paginator(participant.fight.steps.defer("before"), STEPS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"character": participant.character, "fight": participant.fight, "steps": steps}
    return show(request, "combat/log.html", context)


def _context(participant: Participant) -> Context:
    fight = participant.fight
    sheet = build_sheet(participant.character)
    state = fights.present_state(fight, sheet)
    to_undo = undo.next_to_undo(participant.character)
    me, prompt = (
        state.fighter(participant.fighter_id),
        driver.prompt_for(state, participant.fighter_id),
    )
    steps = fight.steps.defer("before").reverse()[:STEPS_SHOWN]
    return {
        "fight": fight,
        "version": fight.version,
        "state": state,
        "board": f"combat/boards/{state.system}.html",
        "me": me,
        "sheet": sheet,
        "to_undo": to_undo if to_undo and to_undo.at >= fight.started_at else None,
        "prompt": prompt,
        "offers": _usual_first(state, prompt, participant) if prompt else [],
        "targets": [pick.key for pick in prompt.targets] if prompt else [],
        "unbeatable": driver.unbeatable(state),
        "steps": [_last_rounds(step.events) for step in steps if step.events],
        "usual_stop": me.life // 2,
    }


def _usual_first(state: FightState[Any], prompt: Prompt, participant: Participant) -> list[Offer]:
    """What his standing choices would do gets the biggest button."""
    usual = state.suggest(prompt, participant.tactics).action
    return sorted(prompt.offers, key=lambda offer: offer.action != usual)


def _last_rounds(events: Sequence[Event]) -> tuple[int, Sequence[Event]]:
    """How many rounds of a long step are left out, and the events of the rest."""
    starts = [place for place, event in enumerate(events) if isinstance(event, RoundBegins)]
    skipped = max(0, len(starts) - ROUNDS_SHOWN)
    return skipped, events[starts[skipped] :] if skipped else events
