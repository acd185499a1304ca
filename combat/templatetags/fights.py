"""Template filters and tags for choosing foes and showing a fight."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.conf import settings
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from combat.models import Fight
from combat.services.bestiary import why_unfightable
from rules.engine.descriptions import band_facts, special_facts
from rules.engine.encounters import Encounter
from rules.engine.fight.events import Event
from rules.engine.fight.hiding import PublicFields
from rules.engine.fight.registry import get_system
from rules.engine.terms import SystemName
from rules.models import Campaign

register = template.Library()
register.filter(band_facts)
register.filter(special_facts)

MOST_REMEMBERED = 30


@register.filter
def open_fights(campaign: Campaign) -> list[Fight]:
    return list(campaign.fights.filter(outcome="").defer("state").order_by("-pk"))


@register.filter
def other_system(encounter: Encounter, chosen: str) -> str:
    """A note of the system that the encounter would be fought in, if not the chosen one."""
    system = encounter.system_for(SystemName(chosen))
    if system == chosen:
        return ""
    if system == encounter.system:
        return f"Fought in {system.label}"
    return f"No bands, so fought in {system.label}"


register.filter(why_unfightable)


@register.filter
def half(number: int) -> int:
    return number // 2


@register.simple_tag(takes_context=True, name="told")
def events_in_words(context: Context, events: Sequence[Event | PublicFields]) -> SafeString:
    """Render events. Every phone at a table is sent the same ones, so short lists are cached."""
    fight = context["fight"]
    if len(events) <= MOST_REMEMBERED:
        return _render_cached(tuple(events), fight.campaign, fight.state.system)
    return _render(tuple(events), fight.campaign, fight.state.system)


def _render(
    events: tuple[Event | PublicFields, ...], campaign: Campaign, system: SystemName
) -> SafeString:
    own_kinds = {event.__struct_config__.tag for event in get_system(system).events}
    board, shared = f"combat/boards/{system}.html", "combat/events.html"
    lines = [(f"{board if e.kind in own_kinds else shared}#{e.kind}", e) for e in events]
    context = {"lines": lines, "campaign": campaign, "system": system}
    return render_to_string("combat/events.html", context)


_render_cached = lru_cache(maxsize=0 if settings.DEBUG else 400)(_render)
