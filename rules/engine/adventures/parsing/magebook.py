"""Reads the flags and groups with which Magebook marks a section."""

import re

from rules.engine.adventures.parsing.source import Part
from rules.engine.adventures.progress import Ending

_MARK = re.compile(
    r'!\[(?:\]\[)?flag-(death|final|fixed)\](?:\(\))?|\[group\]:\s?<>\s?\("[^"]*"\)', re.IGNORECASE
)
_ENDINGS = {"death": Ending.LOST, "final": Ending.WON}


def take_marks(part: Part) -> Ending | None:
    """Take the marks out of a section's text, and return the ending that they give it."""
    flags: set[str] = set()
    for index, text in part.open_lines():
        if found := _MARK.findall(text):
            flags.update(flag.lower() for flag in found)
            part.lines[index] = _MARK.sub("", text)
    return next((ending for flag, ending in _ENDINGS.items() if flag in flags), None)
