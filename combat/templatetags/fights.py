"""Template filters and tags for choosing foes and showing a fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from characters.services.portraits import emblem_of
from characters.templatetags.faces import emblem_html, face, portrait_html
from combat.models import CrusadersFoe, Fight, GamebookFoe
from combat.services.bestiary import why_unfightable
from combat.services.fight_lines import Line
from haven.queries import compiled_once
from rules.engine.descriptions import band_facts, special_facts
from rules.engine.encounters import Encounter
from rules.engine.fight.events import Event
from rules.engine.fight.fighter import Fighter
from rules.engine.fight.hiding import PublicFields
from rules.engine.fight.registry import get_system
from rules.engine.fight.state import FightState
from rules.engine.terms import SystemName
from rules.models import Campaign
from rules.services.emblems import character_emblem, foe_emblem

register = template.Library()
register.filter(band_facts)
register.filter(special_facts)

MOST_REMEMBERED = 30


@register.filter
def open_fights(campaign: Campaign) -> list[Fight]:
    return _open_fights(campaign.pk)


@compiled_once
def _open_fights(campaign: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign, outcome="").defer("state").order_by("-pk")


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


@dataclass(frozen=True)
class _Card:
    """All that a fighter's card is drawn from, as one viewer may see it."""

    face: str
    board: str
    is_to_act: bool
    fingerprint: bytes
    """Stands for the next two, which cannot be hashed."""
    fighter: Fighter | PublicFields = field(compare=False)
    state: FightState[Any] | None = field(compare=False)


@register.simple_tag(takes_context=True)
def fighter_card(context: Context, fighter: Fighter) -> SafeString:
    """Render a fighter. Viewers who may see the same are sent the same, so it is cached."""
    is_to_act = not context["campaign"].is_solo and fighter.id in context["to_act"]
    # Without the state, a card outlasts the moves that do not touch its fighter.
    state = context["state"]
    if not state or fighter.on_party_side or not get_system(state.system).foes_fight_as_one:
        state = None
    fingerprint = blake2b(msgspec.msgpack.encode((fighter, state))).digest()
    face = fighter_face(context, fighter)
    return _card(_Card(face, context["board"], is_to_act, fingerprint, fighter, state))


@lru_cache(maxsize=0 if settings.DEBUG else 1000)
def _card(card: _Card) -> SafeString:
    return render_to_string("combat/fighter.html", vars(card))


@register.simple_tag(takes_context=True)
def fighter_face(context: Context, fighter: Fighter) -> SafeString:
    """A fighter's face. A character who has left the campaign takes their portrait with them."""
    fight, character = context["fight"], context["characters"].get(fighter.id)
    if character and character.campaign_id == fight.campaign_id and not character.deleted:
        return face(character)
    if fighter.portrait:
        return portrait_html(reverse("combat:fight_portrait", args=[fight.pk, fighter.portrait]))
    if getattr(fighter, "on_party_side", False):
        return emblem_html(emblem_of(character) if character else character_emblem(fighter.name))
    return emblem_html(foe_emblem(fighter.name))


@register.simple_tag(takes_context=True)
def foe_face(context: Context, foe: GamebookFoe | CrusadersFoe) -> SafeString:
    """The face of a foe in the bestiary, for the campaign's referee."""
    if foe.portrait:
        return portrait_html(
            reverse("combat:foe_portrait", args=[context["campaign"].pk, foe.portrait])
        )
    return emblem_html(foe_emblem(foe.name))


@register.simple_tag
def standing_choices(fields: Iterable[tuple[Any, ...]]) -> SafeString:
    """Render the fields of the standing choices. There are few, so they are cached."""
    return SafeString("".join(_standing_choice(*field) for field in fields))


@lru_cache(maxsize=0 if settings.DEBUG else 100)
def _standing_choice(name: str, label: str, options: Iterable[object], chosen: object) -> str:
    context = {"name": name, "label": label, "options": options, "chosen": chosen}
    return render_to_string("combat/standing_choice.html", context)


@register.simple_tag(takes_context=True)
def list_items(context: Context, lines: Sequence[Line]) -> SafeString:
    """Render a fight's lines. Every phone at a table is sent the same ones, so they are cached."""
    fight = context["fight"]
    render = _line_cached if len(lines) <= MOST_REMEMBERED else _line
    return SafeString("".join(render(line, fight.campaign, fight.state.system) for line in lines))


def _line(line: Line, campaign: Campaign, system: SystemName) -> str:
    context = {"line": line, "told": events_in_words(line.events, campaign, system)}
    return f"<li>{render_to_string('combat/line.html', context)}</li>"


def events_in_words(
    events: Sequence[Event | PublicFields], campaign: Campaign, system: SystemName
) -> SafeString:
    own_kinds = {event.__struct_config__.tag for event in get_system(system).events}
    board, shared = f"combat/boards/{system}.html", "combat/events.html"
    lines = [(f"{board if e.kind in own_kinds else shared}#{e.kind}", e) for e in events]
    context = {"lines": lines, "campaign": campaign, "system": system}
    return render_to_string("combat/events.html", context)


_line_cached = lru_cache(maxsize=0 if settings.DEBUG else 2000)(_line)
