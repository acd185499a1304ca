"""Template tags for a campaign's invitation link and its QR code."""

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from haven.server.network import address_for_others
from rules.models import Campaign

register = template.Library()


@register.simple_tag
def invitation_url(request: HttpRequest, campaign: Campaign) -> str:
    return address_for_others(request) + reverse("characters:join", args=[campaign.invitation])


@register.filter
def qr_code(url: str) -> SafeString:
    """Draw a URL as an SVG QR code. It is always dark on white, which every camera reads."""
    return mark_safe(segno.make_qr(url).svg_inline(light="#fff", omitsize=True, svgclass="qr"))
