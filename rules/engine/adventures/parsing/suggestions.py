"""Finds the phrases and stat blocks in plain prose that a reader may tap to apply."""

import re
from contextlib import suppress

from rules.engine.adventures import steps
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.foes import MAX_DEFINITION, STAT
from rules.engine.adventures.parsing.links import KEPT
from rules.engine.checks import DIFFICULTIES
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.stat_blocks.counts import COUNT
from rules.engine.stat_blocks.tables import spell_out_tables
from rules.engine.stat_blocks.tokens import LABELS, number_in
from rules.engine.story_line import GAIN, LOSS
from rules.engine.terms import Game

ADDRESS = "tap:"
"""The address that marks a link as a suggestion."""

_AMOUNT = rf"(?:[1-9]?d6?(?:\+[0-9])?|[0-9]{{1,6}}|{COUNT})"
_SCORE = r"life|hit|stamina|vigou?r|endurance|skill|psi|strength|faith"
_POINTS = rf"{_AMOUNT}\s+(?:points?\s+(?:of|from|to)\s+(?:your\s+)?)?(?:{_SCORE})(?:\s+points?)?"
_MONEY = rf"¥\s?[0-9]{{1,6}}|{_AMOUNT}\s+(?:gold(?:\s+(?:piece|coin)s?)?|coins?|dollars|credits)"
_HARM = rf"{_AMOUNT}\s+(?:points?\s+of\s+)?damage"
_PHRASE = (
    rf"(?:lose|deduct|subtract|pay|spend)\s+(?P<loss>{_POINTS}|{_MONEY})"
    rf"|(?:take|suffer)\s+(?P<harm>{_HARM})"
    rf"|(?:gain|regain|restore|recover|add)\s+(?P<gain>{_POINTS}|{_MONEY})"
    rf"|(?:take|find|receive)\s+(?P<money>{_MONEY})"
    r"|test\s+your\s+(?P<test>skill|psi|strength|luck|dexterity|constitution|intelligence"
    r"|perception|charisma)"
    r"|(?:roll|throw)\s+(?:(?P<dice>an?|[1-6]|one|two|three|four)\s+(?:die|dice)|(?P<code>[1-6])d6?)"
)
_WHOLE_PHRASE = re.compile(_PHRASE, re.IGNORECASE)
_PHRASES = re.compile(rf"{KEPT}|\b(?P<phrase>{_PHRASE})\b(?! ?[+-] ?[0-9])", re.IGNORECASE)
_LIFE = re.compile(rf"\b(?:{LABELS['life_points']}|{LABELS['hit_points']})\b", re.IGNORECASE)


def with_suggestions(text: str) -> str:
    """The prose with each phrase that can be applied made into a link to `ADDRESS`."""
    return _PHRASES.sub(lambda each: f"[{each[0]}]({ADDRESS})" if each["phrase"] else each[0], text)


def step_for(words: str, context: Context) -> steps.Step | None:
    """What a phrase would do, or None if it cannot happen in this game."""
    found = _WHOLE_PHRASE.fullmatch(words)
    if found is None:
        return None
    if found["test"]:
        is_gamebook = context.head.game == Game.GAMEBOOK
        return steps.Test(found["test"].title(), 0, 0 if is_gamebook else DIFFICULTIES["Moderate"])
    if count := found["dice"] or found["code"]:
        return steps.RollDice(DieCode(number_in(count) or 1))
    loss = found["loss"] or found["harm"]
    amount = " ".join((loss or found["gain"] or found["money"]).split())
    try:
        amount = re.sub(r"(?i)points? (?:of|from|to) (?:your )?", "", amount)
        read = context.things.read_one(amount, LOSS if loss else GAIN)
    except RuleError:
        return None
    return steps.Lose(read) if loss else steps.Gain(read)


def fight_in(text: str, context: Context) -> steps.Fight | None:
    """The fight that a section's prose describes, if it has a stat block that can be fought."""
    if _LIFE.search(text):
        with suppress(RuleError):
            text = "\n".join(spell_out_tables(text.split("\n")))
    stats = list(STAT.finditer(text))
    is_a_block = len(stats) > 1 or (stats and re.search(r"[0-9] ?(?:-|–|to) ?[0-9]", text))
    if not (is_a_block and _LIFE.search(text)):
        return None
    # A long section is read only around its numbers.
    start = text.rfind("\n", 0, max(0, stats[0].start() - MAX_DEFINITION // 10)) + 1
    try:
        encounter = context.foes.from_stat_block(text[start : start + MAX_DEFINITION])
    except RuleError as error:
        if not str(error).startswith("No foe"):
            context.findings.note(f"There is no Fight button for this section. {error}")
        return None
    finally:
        context.foes.unread.clear()
    is_about_hero = re.match(r"(?i)(?:if |you\b|your )", encounter.name)
    return None if is_about_hero else steps.Fight(encounter, is_optional=True)
