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
from rules.engine.encounters import GamebookEncounter
from rules.engine.fight.events import Event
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
def other_system(encounter: object, chosen: str) -> str:
    """Says so where an encounter would not be fought in the chosen system."""
    if not isinstance(encounter, GamebookEncounter):
        return ""
    system = encounter.system_for(SystemName(chosen))
    if system == chosen:
        return ""
    return f"{'Fought' if system == encounter.system else 'No bands, so fought'} in {system.label}"


register.filter(why_unfightable)


@register.filter
def half(number: int) -> int:
    return number // 2


@register.simple_tag(takes_context=True)
def told(context: Context, events: Sequence[Event]) -> SafeString:
    """Events in words. Every phone at a table is told the same ones, so that is remembered."""
    fight = context["fight"]
    tell = _remembered if len(events) <= MOST_REMEMBERED else _in_words
    return tell(tuple(events), context["hidden"], fight.campaign, fight.state.system)


def _in_words(
    events: tuple[Event, ...], hidden: bool, campaign: Campaign, system: str
) -> SafeString:
    name = "combat/hidden_events.html" if hidden else "combat/events.html"
    return render_to_string(name, {"events": events, "campaign": campaign, "system": system})


_remembered = lru_cache(maxsize=0 if settings.DEBUG else 400)(_in_words)
