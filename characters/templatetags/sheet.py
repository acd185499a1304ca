"""Template tags and filters for sheets and journals."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.template import Context
from django.utils.text import slugify

from characters.models import JournalEntry
from characters.services.journal_words import changes_in_words
from characters.services.stories import Story, story_of
from rules.engine.codes import DieCode, code_of, signed_pips
from rules.engine.crusader import Crusader
from rules.engine.derived import Derived
from rules.engine.descriptions import (
    code_in_words,
    facts,
    facts_in_other_systems,
    feet,
    pack_facts,
    pounds,
    trait_facts,
)
from rules.engine.items import Item, Need
from rules.engine.recovery import time_of
from rules.engine.shopping import KINDS, kind_of
from rules.engine.skills import Skill
from rules.engine.terms import Statistic
from rules.engine.words import listed, minus
from rules.models import Campaign

register = template.Library()
for words in (
    time_of,
    code_in_words,
    facts,
    facts_in_other_systems,
    feet,
    pack_facts,
    pounds,
    trait_facts,
):
    register.filter(words)

register.filter(changes_in_words)

ICON_OF_KIND = dict(
    zip(KINDS, ("drumstick", "shield", "sword", "bow-arrow", "flask-round", "package"), strict=True)
)
ICON_OF_ENTRY = {
    "fight": "swords",
    "shop": "store",
    "item": "backpack",
    "equip": "shield",
    "time": "hourglass",
    "undo": "undo-2",
    "level": "chevrons-up",
    "faith": "sparkles",
    "adventure": "book-open",
    "by_hand": "pencil",
}


@register.simple_tag(takes_context=True)
def current_story(context: Context) -> Story | None:
    """The adventure of the page's character. A view that has it already gives it as `story`."""
    if "story" in context:
        story: Story | None = context["story"]
        return story
    character = context.get("character")
    return story_of(character) if character and character.finished else None


@register.filter
def game_part(campaign: Campaign, name: str) -> str:
    """The template name of a piece of a page, as the campaign's game draws it."""
    return f"games/{campaign.game}.html#{name}"


@register.filter
def is_low(life: int, most: int) -> bool:
    return 3 * life <= most


@register.filter
def dodge_and_parry(build: Crusader) -> list[tuple[Statistic, Derived]]:
    return [(each, build.statistic(each)) for each in (Statistic.DODGE, Statistic.PARRY)]


@register.filter
def rank(skill: Skill) -> str:
    return f"rank {skill.rank}"


@register.filter
def example_code(attributes: Iterable[tuple[object, Derived]]) -> DieCode:
    """One of a character's own codes by which to explain them all: one with pips, if any has."""
    codes = [value.code for _, value in attributes]
    return next((code for code in codes if code.pips), codes[0])


@register.filter
def item_icon(item: Item) -> str:
    return "shirt" if item.meets == Need.CLOTHING else ICON_OF_KIND[kind_of(item)]


@register.filter
def shelf_icon(kind: str) -> str:
    return ICON_OF_KIND[kind]


@register.filter
@cache
def shelf_anchor(kind: str) -> str:
    return slugify(kind)


@register.filter
def entry_icon(entry: JournalEntry) -> str:
    return ICON_OF_ENTRY.get(entry.kind, "dices" if entry.rolls else "feather")


@register.filter
def any_of(words: list[str]) -> str:
    return listed(words, "or")


@register.filter
def table_one(build: Crusader) -> list[tuple[object, ...]]:
    """Each attribute, with what profession, race and age give to it and their sum (C5)."""
    profession, race, age = build.profession, build.race, build.age
    rows: list[tuple[object, ...]] = [
        (
            attribute.label,
            signed_pips(profession.attributes[attribute]),
            code_of(race.attributes[attribute]),
            signed_pips(age.attributes[attribute]),
            total,
        )
        for attribute, total in build.attributes
    ]
    gains = [minus(f"{row.hit_points:+}") for row in (profession, age)]
    return [*rows, ("Hit Points", gains[0], race.hit_points, gains[1], build.hit_points)]


@register.filter
def polyline(values: list[int]) -> dict[str, object]:
    """The SVG points that plot the values in a box 300 wide and 60 high, and the y of zero."""
    low, high = min(0, *values), max(1, *values)

    def height(value: int) -> float:
        return round(55 - 50 * (value - low) / (high - low), 1)

    step = 290 / max(1, len(values) - 1)
    points = (f"{5 + place * step:.1f},{height(value)}" for place, value in enumerate(values))
    return {"points": " ".join(points), "zero": height(0)}


@register.filter
def replaced_texts(entry: JournalEntry) -> list[str]:
    """The histories and notes that an entry wrote over or removed, so that no word is lost."""
    texts = []
    for row in entry.changes:
        before = row.before or {}
        if text := before.get("history") or before.get("text"):
            texts.append(text)
    return texts
