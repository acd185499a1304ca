"""Reads what one band of a 2d6 roll says (G20)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.engine.encounters import Band, Scale
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.tokens import field_of, number_in
from rules.engine.words import listed

_END = re.compile(r"[.!?](?!\w)|\n|\bif\b|\bturn to\b", re.IGNORECASE)
_HITS = re.compile(
    r"\b(twice)\b|\b(thrice)\b|\b([2-9]|two|three|four|five|six)\s+(?:hits|times)\b", re.IGNORECASE
)
_NOTHING = re.compile(r"\b(?:nothing|miss(?:es)?|no one|nobody|neither|no effect)\b", re.IGNORECASE)
_HERO = {"you", "hero", "player"}
_HERO_IS_HIT = re.compile(
    r"\b(?:(?:you|hero)(?:'re|\s+(?:are|is|gets?|have\s+been))\s+(?:hit|struck|wounded|hurt)"
    r"|(?:hits|strikes|wounds|bites)\s+you|you\s+(?:take|suffer)\s+(?:\w+\s+){0,2}damage)\b",
    re.IGNORECASE,
)
# The club's books give the reason for a band in brackets, which has no effect on it.
_REASON = re.compile(
    r"\((?=[^()]{0,80}\b(?:out\s+of\s+reach|(?:s?he|it)\s+has|wears|wearing|because)\b)[^()0-9]*\)",
    re.IGNORECASE,
)
_KNOWN_WORDS = """
    you your hero player he she it they him her them its his their opponent enemy foe creature both
    are is re get gets has have been must so but for to on at with an once one hit hits struck
    strike strikes wound wounds wounded score scores do does deal deals inflict inflicts take takes
    point points normal usual nothing happens miss misses no nobody neither effect side lose loses
"""
_KNOWN = set(_KNOWN_WORDS.split())
_BEFORE_AN_ORDER = {"", "and", "so", "but", "must", "hit", "once", "twice", "times", "wounded"}


def band_end(page: Page, effects: Sequence[re.Match[str]], limit: int) -> int:
    """The position where a band stops: the end of the sentence or line of its first effect."""
    if not effects:
        return limit
    for end in _END.finditer(page.text, effects[0].end(), limit):
        if end[0] != "\n" or not page.wraps_at(end.start()):
            return end.start()
    return limit


def line_end(page: Page, start: int, limit: int) -> int:
    """The position where the line at `start` ends, including any lines that it wraps onto."""
    for end in re.finditer(r"\n", page.text[start:limit]):
        if not page.wraps_at(start + end.start()):
            return start + end.start()
    return limit


def read_band(
    page: Page,
    opening: re.Match[str],
    effects: Sequence[re.Match[str]],
    end: int,
    standing: Mapping[int, str],
) -> Band:
    text = page.text[opening.end() : end]
    low = 2 if opening["down"] else int(opening["low"])
    high = 12 if opening["up"] else int(opening["high"] or opening["low"])
    values: dict[str, Any] = {}
    for effect in effects:
        name, value = _read_effect(page, effect, opening.end(), standing)
        if name in values or {name, *values} >= {"modifier", "foe_loses"}:
            raise page.fault(effect.start(), "this band gives the same side two losses.")
        values[name] = value
        if effect["weapon"]:
            values["scale"] = _scale(page, effect)
    if "hero_loses" not in values and _HERO_IS_HIT.search(_without_asides(text)):
        cause = "this band does not say how much the hero loses. Write it like “lose 3”."
        raise page.fault(opening.start(), cause)
    if not values and not _NOTHING.search(text):
        cause = "this band does not say who loses how much. Write “lose 2” or “weapon damage”."
        raise page.fault(opening.start(), cause)
    if "hero_loses" in values and (hits := _HITS.search(text)):
        values["hits"] = 2 if hits[1] else 3 if hits[2] else number_in(hits[3])
    if values.keys() & {"modifier", "foe_loses"}:
        values["target"] = _target(page, opening.start(), text, standing)
    return Band(low=low, high=high, **values)


def unread_in_band(
    page: Page, band: Band, span: tuple[int, int], effects: Sequence[re.Match[str]], names: str
) -> Iterator[tuple[int, str]]:
    """Yield the position and text of each phrase in a band that has an unknown word."""
    start, end = span
    text, known = page.text[start:end], _KNOWN | _words(names)
    understood = [(e.start() - start, e.end() - start) for e in effects if e.start() < end]
    if band.hero_loses and (hits := _HITS.search(text)):
        understood.append(hits.span())
    understood += [reason.span() for reason in _REASON.finditer(text)]
    for first, last in understood:
        text = text[:first] + "," * (last - first) + text[last:]
    for phrase in re.finditer(r"[^,;:.!?()]+", text):
        if _words(phrase[0]) - known and not re.search(r"turn\s+to", phrase[0], re.IGNORECASE):
            yield start + phrase.start() + len(phrase[0]) - len(phrase[0].lstrip()), phrase[0]


def _scale(page: Page, effect: re.Match[str]) -> Scale | None:
    said = [word.lower() for word in (effect["scale"], effect["twice"], effect["scaled"]) if word]
    if len(said) > 1:
        raise page.fault(effect.start(), "this band doubles or halves the damage twice.")
    if not said:
        return None
    return Scale.HALF if said[0].startswith(("hal", "/")) else Scale.DOUBLE


def _without_asides(text: str) -> str:
    return re.sub(r"\([^()]*\)", " ", text)


def _read_effect(
    page: Page, effect: re.Match[str], start: int, standing: Mapping[int, str]
) -> tuple[str, int]:
    if effect["weapon"]:
        sign = -1 if (effect["sign"] or "").lower() in ("-", "minus", "less") else 1
        return "modifier", sign * number_in(effect["modifier"] or "0")
    if effect["of"] and not is_life(effect["of"]):
        raise page.fault(effect.start(), f"a band can take only Life Points, not {effect['of']}.")
    before = re.search(r"(\w*)\s*\Z", page.text[max(start, effect.start() - 40) : effect.start()])
    subject = before[1].casefold() if before else ""
    plural = effect["verb"].lower() == "lose"
    if subject in _HERO or (plural and subject in _BEFORE_AN_ORDER):
        return "hero_loses", number_in(effect["points"])
    if (
        not plural
        or subject == "they"
        or any(subject in _words(name) for name in standing.values())
    ):
        return "foe_loses", number_in(effect["points"])
    raise page.fault(effect.start(), f"it is not clear who is meant by “{subject} {effect[0]}”.")


def is_life(label: str) -> bool:
    return label.lower() not in ("psi", "dice", "die") and field_of(label).endswith("_points")


def _target(page: Page, position: int, text: str, standing: Mapping[int, str]) -> int:
    """The index of the foe that a band hits.

    It must be the only foe named outside brackets, by a word that no other foe's name has.
    """
    if len(standing) == 1:
        return next(iter(standing))
    said = _words(_without_asides(text))
    shared = {place: len(_words(name) & said) for place, name in standing.items()}
    best = max(shared, key=shared.__getitem__)
    rest = said - _words(standing[best])
    tied = sum(count == shared[best] for count in shared.values()) > 1
    if tied or any(_words(name) & rest for name in standing.values()):
        raise page.fault(
            position, f"say which foe this band hits: {listed(standing.values(), 'or')}."
        )
    return best


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - {"the", "a", "of", "and", "s"}
