from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.models import JournalEntry
from rules.engine import items
from rules.engine.background import Effect, Trait
from rules.engine.codes import code_of, signed_pips
from rules.engine.crusader import Crusader
from rules.engine.recovery import time_of
from rules.engine.skills import Skill
from rules.engine.words import counted, listed

register = template.Library()
register.filter(time_of)

_BOOKKEEPING = ("rested", "used", "day", "illusion_day", "last_meal")


@register.simple_tag(takes_context=True)
def action(context: Context, name: str, version: int | None = None) -> SafeString:
    """What every action form carries: its name, the page's version, and the CSRF token."""
    if version is None:
        version = (context.get("fight") or context.get("member") or context["character"]).version
    fields = {"csrfmiddlewaretoken": context["csrf_token"], "action": name, "version": version}
    if me := context.get("me"):
        fields["actor"] = me.id
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.filter
def feet(inches: int) -> str:
    return f"{inches // 12}′{inches % 12}″"


@register.filter
def pounds(weight: float) -> str:
    return f"{round(weight, 2):g}\N{NO-BREAK SPACE}lb"


@register.filter
def trait_facts(trait: Trait, level: int) -> str:
    """What a trait amounts to at a level."""
    pips = trait.pips_at(level)
    subjects = ", ".join(trait.applies_to).replace("_", "-")
    effect = {
        Effect.SKILL: "A skill, free at rank 1",
        Effect.STATISTIC: f"{subjects.capitalize()} {signed_pips(pips)}",
        Effect.ATTACK_WITH_MAKE: f"{signed_pips(pips)} with {subjects.capitalize()} weapons",
        Effect.RESISTANCE: f"{signed_pips(pips)} against {subjects}",
        Effect.EXTRA_DAMAGE: f"{trait.amount} damage from each hit",
        Effect.ILLUSION: f"{pips} sq ft a day, fooling {counted(pips, 'sense')}",
        None: "",
    }[trait.effect]
    return " · ".join(filter(None, [effect, trait.source]))


@register.filter
def ranked(skill: Skill) -> str:
    return f"{skill.name}, rank {skill.rank}"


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
    gains = [f"{row.hit_points:+}".replace("-", "−") for row in (profession, age)]
    return [*rows, ("Hit Points", gains[0], race.hit_points, gains[1], build.hit_points)]


@register.filter
def pack_facts(item: items.Item) -> str:
    return " · ".join(
        filter(None, [facts(item), pounds(item.weight * item.pack_of) if item.weight else ""])
    )


@register.filter
def facts(item: items.Item) -> str:
    """An item's own values, in a line."""
    if isinstance(item, items.Gear):
        found = _gear_facts(item)
    elif isinstance(item, items.Weapon):
        found = [
            f"{item.damage} damage",
            item.skill,
            "two-handed" * (item.hands > 1),
            "iron" * item.iron,
            item.ammunition and f"needs {item.ammunition}",
        ]
    elif isinstance(item, items.Armour):
        found = [f"Armour Class {item.armour_class}", str(item.slot)]
    else:
        found = [f"heals {item.heals}" if item.heals else ""]
    if getattr(item, "make", None) == items.Make.DWARVEN:
        found.append(f"Dwarven +{items.DWARVEN_BONUS}")
    return " · ".join(filter(None, [*found, item.source or ""]))


def _gear_facts(gear: items.Gear) -> list[str]:
    values = {
        f"{gear.damage} damage": gear.damage,
        f"Skill {gear.standard_skill:+}": gear.standard_skill,
        f"Skill {gear.hybrid_skill:+} in Hybrid": gear.hybrid_skill != gear.standard_skill,
        f"{gear.reduction} off each hit": gear.reduction,
        f"{gear.alternative_reduction} off in Alternative": (
            gear.alternative_reduction != gear.reduction
        ),
    }
    found = [text for text, shown in values.items() if shown]
    if gear.restores:
        found.append(
            f"restores {'all' if gear.amount is None else gear.amount} {gear.restores.label}"
        )
    if bane := gear.bane:
        found.append(f"Skill {bane.skill:+} and damage {bane.damage:+} against {bane.foe}")
    return found


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, **given: object) -> SafeString:
    """The attributes of a link that opens a form in the page's panel."""
    url = f"{context['request'].path}?{urlencode({'open': name, **given})}"
    return format_html('href="{0}" hx-get="{0}"', url)


@register.filter
def polyline(values: list[int]) -> dict[str, object]:
    """A course drawn into a box 300 wide and 60 high, with the height of its zero."""
    low, high = min(0, *values), max(1, *values)

    def height(value: int) -> float:
        return round(55 - 50 * (value - low) / (high - low), 1)

    step = 290 / max(1, len(values) - 1)
    points = (f"{5 + place * step:.1f},{height(value)}" for place, value in enumerate(values))
    return {"points": " ".join(points), "zero": height(0)}


@register.filter
def differences(entry: JournalEntry) -> list[str]:
    """The plain numbers that an entry changed, such as `money 100 → 70`."""
    return [
        f"{name.replace('_', ' ')} {row.before.get(name)} → {value}"
        for row in entry.changes
        if row.before and row.after
        for name, value in row.after.items()
        if type(value) is int and type(row.before.get(name)) is int and name not in _BOOKKEEPING
    ]
