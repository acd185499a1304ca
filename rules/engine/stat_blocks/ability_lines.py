"""Takes foes' abilities out of a page, so that their dice are not read as a foe's own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.stat_blocks.abilities import OPENING, TRAIT
from rules.engine.stat_blocks.page import Page

_ABILITY = re.compile(
    rf"(?:^|(?<=[,;.] )|(?<=[,;])|(?<=[0-9] ))(?:(?P<opening>{OPENING})|{TRAIT}(?=[,;.]|$))",
    re.IGNORECASE | re.MULTILINE,
)
_END_OF_LINE = re.compile(rf"$|(?:[,;] ?|\. )(?={OPENING})", re.IGNORECASE | re.MULTILINE)
_GOES_ON = re.compile(r"(?![^\n]{0,200}\b(?:hp|hit points?|life|stamina)\b)[^\n:]+$", re.I | re.M)
_AFTER_NUMBER = re.compile(r"[0-9]d?[\s,;.)]*\Z", re.IGNORECASE)
LOOK_BACK = 12


class AbilityText(NamedTuple):
    start: int
    text: str
    is_attack_or_power: bool


def take_ability_lines(page: Page) -> list[AbilityText]:
    """Return the page's abilities, and leave blanks in their place."""
    found = list(_find(page))
    pieces, done = [], 0
    for start, text, _ in found:
        pieces += [page.text[done:start], re.sub(r"[^\n]", " ", text)]
        done = start + len(text)
    page.text = "".join(pieces) + page.text[done:]
    return found


def _find(page: Page) -> Iterator[AbilityText]:
    text, done = page.text, 0
    while found := _ABILITY.search(text, done):
        start, end = found.span()
        if found["opening"]:
            end = _end_of_ability(page, end)
        before = text[max(0, start - LOOK_BACK) : start]
        follows_another = done > 0 and not text[done:start].strip(" \n,;.")
        # In prose, “gives chase” is no ability.
        is_set_off = (not before or before.endswith("\n")) and not found[0].startswith("gives")
        if found["opening"] or follows_another or is_set_off or _AFTER_NUMBER.search(before):
            yield AbilityText(start, text[start:end], bool(found["opening"]))
        done = end


def _end_of_ability(page: Page, position: int) -> int:
    """Where an attack's or a power's text ends, which may be on a later line."""
    text = page.text
    while ending := _END_OF_LINE.search(text, position):
        end = ending.start()
        is_broken = text[end : end + 1] == "\n" and (text[end - 1] == "," or page.wraps_at(end))
        if not (is_broken and _GOES_ON.match(text, end + 1)) or _ABILITY.match(text, end + 1):
            return end
        position = end + 1
    return len(text)
