"""Renders the tiles and lists of a sheet and a shop. They seldom change, so they are cached."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from django import template
from django.conf import settings
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.models import Possession
from characters.services.shop import Listing
from characters.templatetags.page_forms import hidden_fields
from rules.engine.crusader import Attack
from rules.engine.derived import Derived

register = template.Library()

HIDDEN_FIELDS = "<!--hidden fields-->"
"""A placeholder in cached rows for the per-request fields. Escaping stops a name from faking it."""
POSSESSION = ("key", "item", "quantity", "price_paid", "used", "equipped", "broken")
cached_html = lru_cache(maxsize=0 if settings.DEBUG else 2048)


@register.simple_tag(takes_context=True)
def possessions(context: Context, rows: list[Possession], shopping: bool = False) -> SafeString:
    character = context["character"]
    values_of = attrgetter(*POSSESSION)
    typed = _typed_quantities(context)
    flags = (
        ("shopping", shopping),
        ("free", character.shops_free),
        ("fighting", character.fighting),
        ("system", character.campaign.fight_system),
    )
    return _with_hidden_fields(
        context, (_possession_html(values_of(row), typed.get(row.key, "1"), flags) for row in rows)
    )


@register.simple_tag(takes_context=True)
def listings(context: Context, rows: list[Listing]) -> SafeString:
    character = context["character"]
    flags = (
        ("free", character.shops_free),
        ("tried", "foe" in context["request"].GET),
        ("system", character.campaign.fight_system),
    )
    typed = _typed_quantities(context)
    return _with_hidden_fields(
        context, (_listing_html(row, typed.get(row.code, "1"), flags) for row in rows)
    )


@register.simple_tag
def attacks(rows: Iterable[Attack]) -> SafeString:
    return SafeString("".join(_attack_html(row, in_hand=False) for row in rows))


@register.simple_tag
def attack_in_hand(attack: Attack) -> SafeString:
    return SafeString(_attack_html(attack, in_hand=True))


@register.simple_tag
def tile(label: str, value: Derived, rolls: str = "", note: str = "") -> SafeString:
    """A number under its label. It opens a check of `rolls`, or else shows its parts."""
    return SafeString(_tile_html(label, value, rolls, note))


@register.simple_tag
def skill_line(line: Hashable) -> SafeString:
    return SafeString(_skill_line_html(line))


@cached_html
def _skill_line_html(line: Hashable) -> str:
    return render_to_string("characters/skill_line.html", {"line": line})


@cached_html
def _tile_html(label: str, value: Derived, rolls: str, note: str) -> str:
    context = {"label": label, "value": value, "rolls": rolls, "note": note}
    return render_to_string("components/derived.html", context)


@cached_html
def _attack_html(attack: Attack, in_hand: bool) -> str:
    return render_to_string("characters/sheet/attack.html", {"attack": attack, "in_hand": in_hand})


@cached_html
def _possession_html(values: tuple[Any, ...], quantity: str, flags: Hashable) -> str:
    row = Possession(**dict(zip(POSSESSION, values, strict=True)))
    return _render("characters/possession.html", row, quantity, flags)


@cached_html
def _listing_html(row: Listing, quantity: str, flags: Hashable) -> str:
    return _render("characters/listing.html", row, quantity, flags)


def _render(name: str, row: object, quantity: str, flags: Any) -> str:
    return render_to_string(name, {"row": row, "quantity": quantity, **dict(flags)})


def _typed_quantities(context: Context) -> dict[str, str]:
    """The quantity that was typed into a refused form, keyed by its item."""
    data = getattr(context.get("refused"), "data", {})
    return {data.get("item", ""): data.get("quantity", "1")[:100]}


def _with_hidden_fields(context: Context, rows: Iterable[str]) -> SafeString:
    fields = hidden_fields(context, context["character"].version)
    return SafeString("".join(rows).replace(HIDDEN_FIELDS, fields))
