"""The `icon` tag, which every template has without loading it."""

from django import template
from django.utils.safestring import SafeString

from rules.services.icons import icon_shapes

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    """A Lucide icon. Screen readers skip it, so put words beside it."""
    shapes = icon_shapes(name)
    return SafeString(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>')
