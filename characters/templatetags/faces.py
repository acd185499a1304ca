"""Template tags that show a character's portrait or emblem."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character
from characters.services.portraits import emblem_of
from rules.services.emblems import character_emblem, foe_emblem

register = template.Library()


@register.simple_tag
def face(character: Character) -> SafeString:
    if character.portrait:
        return portrait_html(
            reverse("characters:portrait", args=[character.pk, character.portrait])
        )
    return emblem_html(emblem_of(character))


@register.simple_tag
def emblem(name: str, profession: str = "", is_foe: bool = False) -> SafeString:
    return emblem_html(foe_emblem(name) if is_foe else character_emblem(name, profession))


def portrait_html(url: str) -> SafeString:
    return format_html('<img class="face" src="{}" alt="" width="48" height="48">', url)


def emblem_html(shapes: str) -> SafeString:
    return SafeString(f'<svg class="face" viewBox="0 0 48 48" aria-hidden="true">{shapes}</svg>')
