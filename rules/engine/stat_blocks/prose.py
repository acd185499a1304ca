"""Tells a foe's numbers and bands from the prose around them, which uses the same words."""

import re
from collections.abc import Sequence

from rules.engine.stat_blocks.bands import is_life
from rules.engine.stat_blocks.blocks import IN_DICE, Block
from rules.engine.stat_blocks.names import follows_a_name, is_filler
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.tokens import OTHER_LABEL, field_of

Token = re.Match[str]

MAX_GAP = 200
LIFE = {"life_points", "hit_points"}
_ABOUT_A_CHANGE = re.compile(
    r"\b(?:you(?:\s+\w+){0,2}\s+have(?:\s+an?)?|to|by|(?:lose|gain|add|deduct|subtract|restore"
    r"|regain|recover|cost|reduce|take|drain|inflict|deal|cause)s?(?:\s+an?)?)\s+\Z",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r" (?!roll|score|each|if\b|turn)[^\W\d]", re.IGNORECASE)
_OTHER_STAT = re.compile(rf"{OTHER_LABEL}[\s:=-]{{0,3}}[0-9]\w*", re.IGNORECASE)
_ANY_STAT = re.compile(
    r"(?:\A[ ,;]*|(?<=[,;])\s)[^\W\d]+(?: [^\W\d]+)?[\s:=]{1,2}[0-9]\w*(?=[,;]| \Z)"
)


def is_turn_of_phrase(page: Page, stat: Token) -> bool:
    """Whether a label and a number are only next to each other by chance.

    For example, “save your life, 2 guards say” or “little damage (2 at most)”.
    """
    link, after = stat["link"], page.text[stat.end() : stat.end() + 12]
    if stat["value"] == "?" and not link:
        return True
    if "(" in link and re.match(r"\s(?!each)[^\W\d]", after, re.IGNORECASE):
        return True
    return "," in link and (link.strip() != "," or bool(re.match(r" [a-z]{3}", after)))


def unknown_stats(gap: str) -> list[str] | None:
    """The stats with unknown labels in the text between two known ones; None if it is prose."""
    if len(gap) > MAX_GAP:
        return None
    found = _OTHER_STAT.findall(gap)
    rest = _OTHER_STAT.sub("", gap)
    found += _ANY_STAT.findall(rest)
    is_prose = any(re.search(r"\b(?:to|you|if)\b", each, re.IGNORECASE) for each in found)
    if is_prose or not is_filler(_ANY_STAT.sub("", rest)):
        return None
    return [each.strip(" \n,;") for each in found]


def is_about_a_change(page: Page, start: int, stat: Token) -> bool:
    """Whether a stat describes a change, as in “you now have Skill 10” or “gain 2 Skill”."""
    return bool(_ABOUT_A_CHANGE.search(page.text[max(start, stat.start() - 60) : stat.start()]))


def is_an_aside(page: Page, start: int, run: Sequence[Token], *, has_skills: bool) -> bool:
    """Whether a run of stats is only a mention in a sentence, too short to be a foe."""
    keys = {field_of(stat["label"]) for stat in run}
    if len(keys) > 1 and keys & LIFE:
        return False
    if not keys & {*LIFE, "skill", *IN_DICE}:
        return True
    if _GOES_ON.match(page.text, run[-1].end()):
        return True
    if follows_a_name(page, start, run[0].start()):
        return False
    # Foes with bands need only Life Points, so Life Points alone in brackets can be a foe.
    is_set_off = page.text[start : run[0].start()].rstrip().endswith(("(", ":"))
    return not is_set_off or has_skills


def are_bands(tokens: Sequence[Token], blocks: Sequence[Block]) -> bool:
    """Whether the rolls listed after some foes are the fight's bands, and not a power's table."""
    openings = [token for token in tokens if token["band"]]
    spans_two_dice = any(token["up"] or "12" in (token["low"], token["high"]) for token in openings)
    is_one_die = not spans_two_dice and any(token["low"] == "1" for token in openings)
    if not any(block.tokens.keys() & {"skill", *IN_DICE} for block in blocks):
        return not is_one_die or any(token["weapon"] for token in tokens)
    return (
        not is_one_die and (spans_two_dice or len(openings) > 1) and any(map(_hurts_a_foe, tokens))
    )


def _hurts_a_foe(token: Token) -> bool:
    if token["loss"] and token["verb"].lower() == "loses":
        return not token["of"] or is_life(token["of"])
    return bool(token["weapon"])
