"""Template tags for the forms that a page posts and opens. Every template has them."""

from functools import lru_cache
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.pages.forms import VersionOf

register = template.Library()


@register.simple_tag(takes_context=True, name="action")
def action_fields(context: Context, name: str, version: int | None = None) -> SafeString:
    """The hidden fields of the page's form with that action.

    Give the `version` for a form that posts to another page.
    """
    if version is None:
        whose = context["forms"].whose_version(name)
        version = None if whose == VersionOf.NOBODY else context[whose.value].version
    return _hidden("action", name) + hidden_fields(context, version)


def hidden_fields(context: Context, version: int | None) -> SafeString:
    """Hidden inputs for the page's tokens, its version and, in a fight, the acting fighter."""
    fields = _hidden("csrfmiddlewaretoken", str(context["csrf_token"]))
    fields += SafeString(context.get("submission") or "")
    if version is not None:
        fields += _hidden("version", version)
    if fighter := context.get("me"):
        fields += _hidden("actor", fighter.id)
    return fields


@lru_cache(maxsize=256)
def _hidden(name: str, value: str | int) -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', name, value)


@register.simple_tag
def opens(name: str, **given: object) -> SafeString:
    """The attributes of a link that opens a form in the page's panel."""
    url = f"?{urlencode({'open': name, **given})}"
    return format_html('href="{0}" hx-get="{0}"', url)
