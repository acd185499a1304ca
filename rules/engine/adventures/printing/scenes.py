"""People, handouts and comments as HTML."""

import re
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt

from rules.engine.adventures import steps
from rules.engine.adventures.printing.foes import foe_line

# Each line stays a line, as in a letter or a verse.
_NOTES = MarkdownIt("zero", {"breaks": True, "xhtmlOut": False}).enable(
    ["emphasis", "newline", "escape", "list", "blockquote", "table"]
)


@lru_cache(maxsize=512)
def note_html(text: str) -> str:
    """Safe HTML for what is typed of a person or in a handout. It has no link and no picture."""
    html: str = _NOTES.render(text)
    # The content security policy allows no inline style.
    return re.sub(r'(<t[hd]) style="[^"]*"', r"\1", html)


def card_html(step: steps.Handout | steps.Person | steps.Remark) -> str:
    """All of it, for the author or the referee."""
    if isinstance(step, steps.Remark):
        return f'<p class="rule">{escape(step.text)}</p>'
    picture = f'<p><img src="{escape(step.picture)}" alt=""></p>' if step.picture else ""
    if isinstance(step, steps.Handout):
        title, body = f"Handout: {step.title}", note_html(step.text)
    else:
        title = step.name
        body = f"<blockquote>{note_html(step.known)}</blockquote>" if step.known else ""
        body += note_html(step.secret)
        if step.foe:
            body += f'<p class="foe">{escape(foe_line("", step.foe).numbers)}</p>'
    return f'<div class="guarded"><h3>{escape(title)}</h3>{picture}{body}</div>'
