"""The shapes of the Lucide icons."""

import re
from functools import cache

from lucide.templatetags.lucide import lucide


@cache
def icon_shapes(name: str) -> str:
    """The SVG elements of an icon, to be stroked within a square of 24 units."""
    return re.sub(r"</?svg[^>]*>|\n *", "", lucide(name))
