"""Reads the flags and groups with which Magebook marks a section."""

import re

from rules.engine.adventures.parsing.section_names import read_heading
from rules.engine.adventures.parsing.source import Part, split_parts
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


def fixed_sections(text: str) -> set[str]:
    """The names of the sections whose numbers a shuffle must keep."""
    marked = (
        part
        for part in split_parts(text)[1:]
        if any(
            flag.lower() == "fixed" for _, line in part.open_lines() for flag in _MARK.findall(line)
        )
    )
    return {read_heading(part.heading)[0] for part in marked}
