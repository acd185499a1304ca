"""Finds a foe's name in whatever stands before its numbers."""

import re

from rules.engine.stat_blocks.page import Page

MAX_NAME = 70
MAX_WORDS = 6
_TRIM = ' \n:;,.=([-"“”'
_BREAK = re.compile(r"(?<!\b[A-Z][a-z])[.!?]\s|[:;)\]]|\n")
_FILLER = re.compile(r"\([^()]{0,80}\)|\b(?:and|with|has|each|points?)\b|[\W_]", re.IGNORECASE)
_PROSE = re.compile(r"\b(?:you|your|is|are|has|fight|attacks)\b", re.IGNORECASE)


def is_filler(gap: str) -> bool:
    """Whether what lies between two numbers leaves them with the same foe."""
    return not _FILLER.sub("", gap)


def name_before(page: Page, start: int, end: int) -> tuple[int, str]:
    """Where the name begins, and the name; blank if there is none."""
    start = max(start, end - 400)
    gap = re.sub(r"\s(?:has|with)$", "", page.text[start:end].rstrip(_TRIM), flags=re.IGNORECASE)
    aside = re.search(r"\s\([^()]*\)$", gap)
    begin = 0
    breaks = list(_BREAK.finditer(gap, 0, aside.start() if aside else len(gap)))
    for place in reversed(range(len(breaks))):
        here = breaks[place]
        before = gap[breaks[place - 1].end() if place else 0 : here.start()]
        wrapped = here[0] == "\n" and page.wraps_at(start + here.start())
        if not (wrapped and before.strip() and _reads_as_name(before + gap[here.start() :])):
            begin = here.end()
            break
    name = " ".join(gap[begin:].strip(_TRIM).split())
    return start + begin, (name if _reads_as_name(name) else _name_in_prose(name))[:MAX_NAME]


def _reads_as_name(text: str) -> bool:
    return len(text.split()) <= MAX_WORDS and not _PROSE.search(text)


def _name_in_prose(sentence: str) -> str:
    """The last words that stand out by their capitals, or else those after the last article."""
    words = sentence.split()
    for stands_out in (str.isupper, str.istitle):
        plain = [place for place, word in enumerate(words) if not stands_out(word)]
        if plain and words[plain[-1] + 1 :]:
            return " ".join(words[plain[-1] + 1 :])
    articles = [
        place for place, word in enumerate(words[:-1]) if word.lower() in ("a", "an", "the")
    ]
    return " ".join(words[articles[-1] + 1 :] if articles else words[-2:])
