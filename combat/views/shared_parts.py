"""The parts of a fight's page that a table's phones have in common, drawn once for them all."""

from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from combat.services import fight_log
from combat.services.fight_lines import lines_by_step
from combat.services.loaded_fight import LoadedFight
from combat.services.visibility import Viewer
from rules.engine.fight import driver
from rules.engine.fight.events import Event, Notice, Total
from rules.engine.options import Criticals

STEPS_SHOWN = 3


@dataclass(frozen=True)
class Aim:
    """A choice between targets, which is made on the fighters' cards."""

    actor: str
    targets: tuple[str, ...]
    usual: str


@dataclass(frozen=True)
class SharedParts:
    fighters: SafeString
    latest: SafeString
    earlier: SafeString
    board: SafeString
    awaits_ruling: bool
    """Whether the latest steps have a critical that the referee may rule on."""


_drawn: WeakKeyDictionary[LoadedFight, dict[Viewer, dict[Aim | None, SharedParts]]]
_drawn = WeakKeyDictionary()


def shared_parts(loaded: LoadedFight, viewer: Viewer, aim: Aim | None) -> SharedParts:
    """They are drawn from these arguments alone, and kept under them, so nothing hidden leaks."""
    by_aim = _drawn.setdefault(loaded, {}).setdefault(viewer, {})
    if aim not in by_aim:
        context = _context(loaded, viewer)
        fighters = render_to_string("combat/fighters.html", context | {"aim": aim})
        if others := list(by_aim.values()):
            by_aim[aim] = replace(others[0], fighters=fighters)
        else:
            by_aim[aim] = _draw(fighters, context | _latest_events(loaded, viewer), viewer)
    return by_aim[aim]


def _context(loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    fight, state = loaded.fight, loaded.state
    return {
        "campaign": fight.campaign,
        "fight": fight,
        "board": f"combat/boards/{state.system}.html",
        "state": viewer.state(state),
        "heroes": [fighter for fighter in state.fighters if fighter.on_party_side],
        "foes": [viewer.fighter(each) for each in state.fighters if not each.on_party_side],
        "characters": {key: row.character for key, row in loaded.participants.items()},
        "to_act": {prompt.actor for prompt in driver.open_prompts(state)},
    }


def _draw(fighters: SafeString, context: dict[str, Any], viewer: Viewer) -> SharedParts:
    return SharedParts(
        fighters=fighters,
        latest=_part("combat/steps.html#latest", context, is_shown=bool(context["steps"])),
        earlier=_part("combat/steps.html#earlier", context, is_shown=len(context["steps"]) > 1),
        board=_part(f"{context['board']}#board", context, is_shown=viewer.sees_foes),
        awaits_ruling=context["awaits_ruling"],
    )


def _part(template: str, context: dict[str, Any], *, is_shown: bool) -> SafeString:
    return render_to_string(template, context) if is_shown else SafeString()


def _latest_events(loaded: LoadedFight, viewer: Viewer) -> dict[str, Any]:
    """The lines of the latest steps, newest first, and whether a critical awaits a ruling."""
    shown = STEPS_SHOWN + len(loaded.participants) - 1
    # One more than is shown, since a blow may have begun in it.
    steps = fight_log.latest_steps(loaded.fight, shown + 1)
    by_step = fight_log.events_by_step(steps)
    if loaded.unlogged_events:
        latest = by_step.pop(0) if by_step else ()
        by_step.insert(0, (*latest, *loaded.unlogged_events))
    shortened = fight_log.shorten(by_step)
    flags_criticals = loaded.state.options.criticals == Criticals.FLAGGED
    criticals = (_is_critical(event) for _, events in shortened[:shown] for event in events)
    lines = lines_by_step(viewer.events(events) for _, events in reversed(shortened))
    return {
        "steps": [each for each in lines[::-1][:shown] if each],
        "skipped": shortened[0][0] if shortened else 0,
        "move": steps[0].pk if steps else 0,
        "awaits_ruling": viewer.sees_foes and flags_criticals and any(criticals),
    }


def _is_critical(event: Event) -> bool:
    total: Total | None = getattr(event, "total", None)
    if total:
        return total.critical
    return isinstance(event, Notice) and event.about == "critical_damage"
