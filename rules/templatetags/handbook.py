"""Template tags that link to the handbook."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.models import Campaign
from rules.services.handbook import place_of
from rules.templatetags.urls import cached_url

register = template.Library()


@register.filter
def handbook_url(campaign: Campaign | None) -> str:
    return _url(campaign.pk, campaign.game) if campaign else reverse("characters:games")


@register.simple_tag(takes_context=True)
def rule(context: Context, number: str, words: str = "The rule") -> SafeString:
    """A link to a rule in the handbook. From a form it opens in another tab, to keep the input."""
    game, chapter, section = place_of(number)
    campaign = context.get("campaign")
    url = f"{_url(campaign.pk if campaign else None, game)}{chapter.slug}/#{section.anchor}"
    beside = SafeString(
        ' target="rules"' if "following" in context or context.get("opened") else ""
    )
    return format_html('<a class="rule" href="{}"{}>{}</a>', url, beside, words)


def _url(campaign_pk: int | None, game: str) -> str:
    place = {"pk": campaign_pk} if campaign_pk else {"game": game}
    return cached_url("characters:rules", **place)
