"""Reads `@combat`, the rules for the next fight."""

import re
from typing import Any

from rules.engine.adventures import steps
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.foes import STAT
from rules.engine.errors import RuleError
from rules.engine.fight.allies import with_allies
from rules.engine.fight.registry import systems_of
from rules.engine.fight.story_rules import StoryRules
from rules.engine.stat_blocks.counts import COUNT
from rules.engine.stat_blocks.tokens import number_in
from rules.engine.terms import Game, SystemName
from rules.engine.words import shortened

_SWITCHES = {
    r"unarmed|bare[- ]?handed": "unarmed",
    r"one (?:at a time|by one)": "one_at_a_time",
    r"surprised?": "surprised",
    r"(?:foes?|enem(?:y|ies)) surprised?": "foes_surprised",
}
_COUNTS = {
    rf"escapes?(?: after ({COUNT}) rounds?)?": "escape_after",
    rf"ends? after ({COUNT}) rounds?": "ends_after",
    rf"ends? at ({COUNT})(?: (?:life|hit)(?: points?)?| stamina| lp| hp)?": "ends_at",
}
EXAMPLES = "Hybrid, Skill -2, unarmed, one at a time, surprised, escape after 2 rounds or ally NAME"


def read_combat(text: str, context: Context) -> list[steps.Step]:
    """A step for each rule of a list. An ally's stat block takes the rest of the line."""
    ally = re.search(r"(?i)(?:\A|[,;])\s*all(?:y|ies):?\s+(.*)", text)
    if ally and ":" in ally[1] and STAT.search(ally[1]):
        before = text[: ally.start()]
        return [*(read_combat(before, context) if before else []), _allies(ally[1], context)]
    return [
        _read_rule(" ".join(rule.split()), context) for rule in re.split("[,;]", text.strip(" ."))
    ]


def _read_rule(text: str, context: Context) -> steps.Combat:
    plain = text.lower().removesuffix(" combat")
    if plain in systems_of(context.head.game):
        return steps.Combat(system=SystemName(plain))
    if found := re.fullmatch(r"(?i)all(?:y|ies):? (.+)", text):
        return _allies(found[1], context)
    return steps.Combat(StoryRules(**_rule_fields(plain)))


def _rule_fields(text: str) -> dict[str, Any]:
    if found := re.fullmatch(r"skill ?([+-]) ?([0-9]{1,2})|([+-])([0-9]{1,2}) skill", text):
        return {"skill": int("".join(filter(None, found.groups())))}
    for pattern, field in _SWITCHES.items():
        if re.fullmatch(pattern, text):
            return {field: True}
    for pattern, field in _COUNTS.items():
        if found := re.fullmatch(pattern, text):
            number = number_in(found[1] or "0")
            if field == "ends_after" and not number:
                raise RuleError("A fight lasts at least one round.")
            return {field: number}
    raise RuleError(f"“{shortened(text)}” is no rule of a fight. Write such as {EXAMPLES}.")


def _allies(text: str, context: Context) -> steps.Combat:
    allies: Any = context.foes.read(text).foes
    is_gamebook = context.head.game == Game.GAMEBOOK
    # Standard asks the most of an ally, and the system is not settled until the fight.
    with_allies((), allies, SystemName.STANDARD if is_gamebook else SystemName.CRUSADERS)
    return steps.Combat(allies=allies)
