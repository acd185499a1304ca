"""Template tags for a link that other devices open, and its QR code."""

import segno
from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from haven.server.network import addresses_for_others

register = template.Library()


@register.simple_tag
def urls_for_others(request: HttpRequest, path: str) -> list[str]:
    return [address + path for address in addresses_for_others(request)]


@register.filter
def qr_code(url: str) -> SafeString:
    """Draw a URL as an SVG QR code. It is always dark on white, which every camera reads."""
    return mark_safe(segno.make_qr(url).svg_inline(light="#fff", omitsize=True, svgclass="qr"))
