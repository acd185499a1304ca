"""Template filters that show rolls and sums."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.engine.codes import PERCENT, signed_pips
from rules.engine.derived import Derived
from rules.engine.dice import Roll
from rules.engine.words import minus

register = template.Library()
register.filter(signed_pips)
register.filter(minus)

MOST_DICE_DRAWN = 20
"""A larger handful is written in figures."""


@register.filter
def dice(roll: Roll) -> SafeString:
    """The HTML for a roll: its faces, then any halving and pips."""
    if roll.code.sides == PERCENT:
        faces = format_html('<span class="die die-number">{}</span>', sum(roll.faces))
    elif len(roll.faces) > MOST_DICE_DRAWN:
        faces = format_html("[{}]", " ".join(map(str, roll.kept)))
    else:
        faces = SafeString("".join(_die(face, face > roll.code.sides) for face in roll.faces))
    after = " halved" if roll.code.halved else ""
    if roll.code.pips:
        after += f" {signed(roll.code.pips)}"
    real = " real" if roll.typed else ""
    return format_html('<span class="dice{}">{}</span>{}', real, faces, after)


@lru_cache(maxsize=64)
def _die(face: int, is_void: bool) -> SafeString:
    marks = (" die-void", ", rolled again") if is_void else ("", "")
    html = '<span class="die die-{0}{1}" role="img" aria-label="{0}{2}"></span>'
    return format_html(html, face, *marks)


@register.filter
def signed(value: int) -> str:
    return f"{'−' if value < 0 else '+'}\N{NO-BREAK SPACE}{abs(value)}"


@register.filter
def added(bonus: Derived) -> str:
    """A bonus as signed parts, such as `+ Skill 10 + Shield 1`."""
    return " ".join(
        f"{'−' if part.value < 0 else '+'}\N{NO-BREAK SPACE}{part.label} {abs(part.value)}"
        for part in bonus.parts
    )


@register.filter
def summed(total: Derived) -> str:
    """A total as its parts, such as `Sword 4 − Chainmail 1`."""
    return added(total).removeprefix("+\N{NO-BREAK SPACE}")
