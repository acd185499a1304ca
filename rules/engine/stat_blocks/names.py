"""Finds a foe's name in the text before its numbers."""

import re

from rules.engine.stat_blocks.counts import COUNT, split_count
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.tokens import OTHER_LABEL

MAX_NAME = 70
MAX_WORDS = 6
MAX_GAP = 400
_HAS = re.compile(r"\s(?:has|(?:fights\s)?with)(?:\san?)?$", re.IGNORECASE)
_TRIM = ' \n:;,.=([-"“”'
_BREAK = re.compile(r"[.!?]\s|[:;)\]]|\n")
_SHORT_FORM = re.compile(
    r"(?:\b(?i:dr|mr|mrs|ms|st|sgt|cpl|pvt|capt|lt|col|gen|maj|prof|rev|fr|mk|mt|jr|sr)"
    r"|(?<![\w'])[A-HJ-Z])\Z"
)
_HEADING = re.compile(
    r"\b(?:chapter|section|part|encounters?|combat|battle|fight|foes?|enem(?:y|ies)|opponents?"
    r"|monsters?|stats|statistics)\b",
    re.IGNORECASE,
)
_OTHERS = re.compile(rf"(?:[\s,;]*{OTHER_LABEL}[\s:=-]{{0,3}}[0-9]\w*)+[\s,;.]*\Z", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    r"^(?P<name>[^:\n]{1,40}):\s(?P<rest>(?:[^\W\d]+(?:\s[^\W\d]+)?\s[0-9]\w*[,;]\s)+"
    r"|(?:unarmed|ranged|weapon|fighting|psychic|mental|initial|current|total|base)\s)\Z",
    re.IGNORECASE | re.MULTILINE,
)
_FILLER = re.compile(r"\([^()]{0,80}\)|\b(?:and|with|has|each|points?)\b|[\W_]", re.IGNORECASE)
_PROSE = re.compile(r"\b(?:you|your|is|are|has|fight|attacks|turn\s+to)\b", re.IGNORECASE)


def is_filler(gap: str) -> bool:
    """Whether the text between two numbers is only filler, so that both are the same foe's."""
    return not _FILLER.sub("", gap)


def end_of_name(page: Page, start: int, end: int) -> int:
    """The position where a name ends: at any unknown labels that follow it, or else at `end`."""
    start = max(start, end - MAX_GAP)
    gap = page.text[start:end]
    if others := _OTHERS.search(gap):
        return start + others.start() if gap[: others.start()].strip(_TRIM) else end
    found = _AFTER_A_NAME.search(gap)
    if found and _reads_as_name(found["name"]) and not _HEADING.search(found["name"]):
        return start + found.start("rest")
    return end


def name_before(page: Page, start: int, end: int) -> tuple[int, str]:
    """The position and text of the name before `end`. The text is blank if there is none."""
    begin, words = _last_phrase(page, start, end)
    if _reads_as_name(words):
        return begin, words[:MAX_NAME]
    name = _name_in_prose(words)
    count = re.search(rf"\b({COUNT}) {re.escape(name)}\Z", words, re.IGNORECASE)
    return begin, (count[0] if count and split_count(count[0])[1] else name)[:MAX_NAME]


def follows_a_name(page: Page, start: int, end: int) -> bool:
    """Whether the text just before `end` is a name by itself, and not a sentence."""
    words = _last_phrase(page, start, end)[1]
    return bool(words) and _reads_as_name(words)


def _last_phrase(page: Page, start: int, end: int) -> tuple[int, str]:
    start = max(start, end - MAX_GAP)
    gap = _HAS.sub("", page.text[start:end].rstrip(_TRIM))
    aside = re.search(r"\s?\([^()]*\)$", gap)
    begin = 0
    breaks = [
        each
        for each in _BREAK.finditer(gap, 0, aside.start() if aside else len(gap))
        if not (each[0][0] == "." and _SHORT_FORM.search(gap, 0, each.start()))
    ]
    for place in reversed(range(len(breaks))):
        here = breaks[place]
        before = gap[breaks[place - 1].end() if place else 0 : here.start()]
        if here[0] != "\n" or not _runs_on(page, start + here.start(), before, gap[here.end() :]):
            begin = here.end()
            break
    return start + begin, " ".join(gap[begin:].strip(_TRIM).split())


def _runs_on(page: Page, position: int, before: str, after: str) -> bool:
    """Whether a name continues over a line break. A number alone on a line is a section number."""
    if not re.search(r"[^\W\d]", before) or not _reads_as_name(f"{before} {after}"):
        return False
    # Books set a name in capitals, in a column that is narrower than the prose.
    in_capitals = before.isupper() and after.isupper() and not after.startswith("\n")
    is_title = _HEADING.search(before) or re.search(r"[0-9]", before)
    return page.wraps_at(position) or (in_capitals and not is_title)


def _reads_as_name(text: str) -> bool:
    return len(text.split()) <= MAX_WORDS and not _PROSE.search(text)


def _name_in_prose(sentence: str) -> str:
    """The name at a sentence's end: its last capitalised words, or those after the last article."""
    words = sentence.split()
    for stands_out in (str.isupper, str.istitle):
        plain = [place for place, word in enumerate(words) if not stands_out(word)]
        if plain and words[plain[-1] + 1 :]:
            return " ".join(words[plain[-1] + 1 :])
    articles = [
        place for place, word in enumerate(words[:-1]) if word.lower() in ("a", "an", "the")
    ]
    return " ".join(words[articles[-1] + 1 :] if articles else words[-2:])
