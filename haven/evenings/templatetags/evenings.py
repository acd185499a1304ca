"""Template tags and filters for scenes, the log and the cast."""

from pathlib import PurePosixPath
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.safestring import SafeString

from characters.models import Character
from characters.services.base_sheet import BaseSheet
from characters.templatetags.faces import emblem, portrait_html
from haven.evenings.models import Role
from haven.evenings.services.scenes import Scene
from rules.engine.adventures import steps
from rules.engine.adventures.cues import Cue, is_treasure
from rules.engine.adventures.printing.foes import foe_line
from rules.engine.adventures.printing.scenes import note_html
from rules.engine.fight.allies import Ally
from rules.models import LogEntry, LogKind, Member

register = template.Library()

ICON_OF_ENTRY = {
    LogKind.SCENE: "clapperboard",
    LogKind.MESSAGE: "message-circle",
    LogKind.ROLL: "dices",
    LogKind.FIGHT: "swords",
    LogKind.TREASURE: "gem",
    LogKind.TRAVEL: "footprints",
    LogKind.ENDING: "flag",
}
BUTTON_OF_STEP: dict[type[steps.Step], tuple[str, str]] = {
    steps.Test: ("megaphone", "Call it"),
    steps.RollDice: ("eye-off", "Roll"),
    steps.Travel: ("footprints", "Travel"),
    steps.Shop: ("store", "Open the shop"),
    steps.Note: ("feather", "Note it"),
    steps.End: ("flag", "Tell them"),
}


@register.filter
def note(text: str) -> SafeString:
    return SafeString(note_html(text))


@register.filter
def log_icon(entry: LogEntry) -> str:
    return ICON_OF_ENTRY.get(LogKind(entry.kind), "feather")


@register.filter
def button(cue: Cue) -> tuple[str, str]:
    """The icon and the words of the button that carries an act out."""
    step = cue.step
    if isinstance(step, steps.Offer) and step.price:
        return "coins", "Sell"
    if is_treasure(step):
        return "gem", "To the stash"
    return BUTTON_OF_STEP.get(type(step), ("check", "Apply"))


@register.filter
def is_done_in(cue: Cue, scene: Scene) -> bool:
    return scene.is_done(cue)


@register.filter
def as_shown_in(cue: Cue, scene: Scene) -> steps.Step:
    return scene.as_shown(cue)


@register.filter
def numbers(foe: Ally) -> str:
    return foe_line("", foe).numbers


@register.filter
def kinds_of_foe(step: steps.Fight) -> list[Ally]:
    return list({foe.name: foe for foe in step.encounter.foes}.values())


@register.filter
def tickable(party: list[tuple[BaseSheet, Member | None]]) -> list[Character]:
    here = (sheet.character for sheet, seat in party if not (seat and seat.is_away))
    return [each for each in here if each.finished and each.approved]


@register.filter
def item(values: dict[Any, Any], key: Any) -> Any:
    return values.get(key)


@register.simple_tag
def roles() -> list[tuple[str, str]]:
    return Role.choices


@register.simple_tag(takes_context=True)
def picture_url(context: Context, key_or_address: str) -> str:
    key = PurePosixPath(key_or_address).stem
    return reverse("evenings:picture", args=[context["campaign"].pk, key])


@register.simple_tag(takes_context=True)
def person_face(context: Context, name: str, picture: str) -> SafeString:
    return portrait_html(picture_url(context, picture)) if picture else emblem(name)
