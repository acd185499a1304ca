"""The `cached_url` tag, for addresses that are drawn at every move."""

from functools import lru_cache

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048)
def cached_url(name: str, **parts: int | str) -> str:
    """As `url`. A fight's log has dozens of links, and `reverse` is slow."""
    return reverse(name, kwargs=parts)
