"""Reads what one band of a 2d6 roll says (G20)."""

import re
from collections.abc import Mapping, Sequence

from rules.engine.encounters import Band
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.tokens import field_of, number_in
from rules.engine.words import listed

_END = re.compile(r"[.!?](?!\w)|\n|\bif\b|\bturn to\b", re.IGNORECASE)
_HITS = re.compile(
    r"\b(twice)\b|\b(thrice)\b|\b([2-9]|two|three|four|five|six)\s+(?:hits|times)\b", re.IGNORECASE
)
_NOTHING = re.compile(r"\b(?:nothing|miss(?:es)?|no one|nobody|neither|no effect)\b", re.IGNORECASE)
_HERO = {"you", "hero", "player"}
_BEFORE_AN_ORDER = {"", "and", "so", "but", "must", "hit", "once", "twice", "times", "wounded"}


def band_end(page: Page, effects: Sequence[re.Match[str]], limit: int) -> int:
    """A band stops at the end of the sentence or line that holds its first effect."""
    for end in _END.finditer(page.text, effects[0].end(), limit) if effects else ():
        if end[0] != "\n" or not page.wraps_at(end.start()):
            return end.start()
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
    values: dict[str, int] = {}
    for effect in effects:
        name, value = _read_effect(page, effect, opening.end(), standing)
        if name in values or {name, *values} >= {"modifier", "foe_loses"}:
            raise page.fault(effect.start(), "this band gives the same side two losses.")
        values[name] = value
    if not values and not _NOTHING.search(text):
        cause = "this band does not say who loses how much. Write “lose 2” or “weapon damage”."
        raise page.fault(opening.start(), cause)
    if "hero_loses" in values and (hits := _HITS.search(text)):
        values["hits"] = 2 if hits[1] else 3 if hits[2] else number_in(hits[3])
    if values.keys() & {"modifier", "foe_loses"}:
        values["target"] = _target(page, opening.start(), text, standing)
    return Band(low=low, high=high, **values)


def _read_effect(
    page: Page, effect: re.Match[str], start: int, standing: Mapping[int, str]
) -> tuple[str, int]:
    if effect["weapon"]:
        sign = -1 if (effect["sign"] or "").lower() in ("-", "minus") else 1
        return "modifier", sign * number_in(effect["modifier"] or "0")
    if effect["of"] and not _is_life(effect["of"]):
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


def _is_life(label: str) -> bool:
    return label.lower() not in ("psi", "dice", "die") and field_of(label).endswith("_points")


def _target(page: Page, position: int, text: str, standing: Mapping[int, str]) -> int:
    """The one foe named outside brackets, by a word that no other foe's name has."""
    if len(standing) == 1:
        return next(iter(standing))
    said = _words(re.sub(r"\([^()]*\)", " ", text))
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
