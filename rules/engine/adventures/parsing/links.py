"""Rewrites every form of link in a piece of prose as a Markdown link."""

import re

_BOLD = r"[*_]{0,3}"
_BEFORE_NUMBER = (
    r"(?:(?:turn|go|return|turning|going|returning)(?:\s+back)?|back)\s+to\s+"
    r"(?:(?:section|paragraph|page)\s+|[§#]\s?)?"
)
TURN_TO = rf"{_BEFORE_NUMBER}{_BOLD}§?[0-9]"
"""How the phrase begins, up to its first digit."""

_NOT_A_SECTION = (
    r"[.,:/][0-9]|\s?%|(?:st|nd|rd|th)\b"
    r"|[ ](?:life|hit|stamina|skill|psi|strength|luck|gold|points?|per\s?cent|o'clock)\b"
)
KEPT = r"\\.|`[^`]{1,500}`|!?\[[^\[\]]{0,500}\]\([^()\n]{0,500}\)"
"""What is never rewritten: an escape, a code span, or what is a link or a picture already."""
LINKS = re.compile(
    r"(?P<words>(?<!!)\[[^\[\]]{0,500}\]) ?\(\s*#(?P<name>[^()\n<>\"]{1,200})\)"
    rf"|{KEPT}"
    r"|\[(?P<number>[0-9]{1,6})\](?![(\[])"
    rf"|\b(?P<phrase>{_BEFORE_NUMBER}"
    rf"(?P<bold>{_BOLD})§?(?P<target>[0-9]{{1,6}})(?P=bold))(?![^\W_]|{_NOT_A_SECTION})",
    re.IGNORECASE,
)


def with_markdown_links(text: str) -> str:
    return LINKS.sub(_rewritten, text)


def _rewritten(found: re.Match[str]) -> str:
    if found["name"]:
        return f"{found['words']}(<#{found['name'].strip()}>)"
    if found["number"]:
        return f"[{found['number']}](#{found['number']})"
    return f"[{found['phrase']}](#{found['target']})" if found["phrase"] else found[0]
