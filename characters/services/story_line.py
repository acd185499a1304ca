"""Applies a typed line of gains and losses, as one journal entry."""

import re
from difflib import get_close_matches

from characters.models import Character
from characters.services.effects import apply_effects
from characters.services.games import game_of
from characters.services.journal import Author
from rules.engine.codes import DieCode
from rules.engine.dice import Dice
from rules.engine.effects import (
    ChangeMoney,
    Cure,
    Effect,
    GainCondition,
    GainItem,
    LoseItem,
    PassTime,
)
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.items import Item
from rules.engine.limits import MAX_HOURS, MAX_MONEY, MAX_PIECES, MAX_SCORE
from rules.engine.names import find_name, same_name, singular
from rules.engine.story_line import GAIN, LOSS, Kind, Phrase, read_line, reads_as_event
from rules.engine.words import NAME_LENGTH, folded
from rules.services import tables

MOST = {Kind.THING: MAX_PIECES, Kind.MONEY: MAX_MONEY, Kind.HOURS: MAX_HOURS}
CONDITIONS = ("Poisoned", "Diseased", "Cursed", "Blinded", "Stunned", "Paralysed", "Exhausted")
SCORE_NAMES = ("Life Points", "Hit Points", "Strength", "Skill", "Faith", "Stamina")
DONE_ELSEWHERE = {
    **dict.fromkeys(("buy", "sell"), "Use the shop, or write both halves: Rope, -¥4."),
    **dict.fromkeys(("eat", "drink", "use"), "Tap Use beside it in your gear, or write: -1 Meal."),
}
NEARLY = 0.84
"""How alike two names must be for one to be taken for a slip of the other."""


def apply_line(character: Character, author: Author, text: str, *, confirmed: bool = False) -> str:
    """Apply everything in the line or nothing, and return the entry's summary.

    Unless `confirmed`, a new thing raises `UnconfirmedError` if its name is nearly a known one or
    reads like a sentence.
    """
    reader, rolled_before = _Reader(character, author.dice, confirmed), len(author.dice.rolls)
    phrases = read_line(text, reader.items)
    effects = [effect for phrase in phrases for effect in reader.effects_of(phrase)]
    reason = "; ".join(phrase.reason for phrase in phrases if phrase.reason)
    return apply_effects(character, author, effects, reason, author.dice.rolls[rolled_before:])


class _Reader:
    """Works out what phrases mean for one character."""

    def __init__(self, character: Character, dice: Dice, confirmed: bool) -> None:
        self.character, self.dice, self.confirmed = character, dice, confirmed
        self.game = game_of(character.campaign)
        self.held = list(character.possessions.order_by("-broken", "equipped", "pk"))
        goods = (ware.item for ware in tables.wares(character.campaign))
        self.items = {item.name: item for item in (*(row.item for row in self.held), *goods)}

    def effects_of(self, phrase: Phrase) -> list[Effect]:
        if advice := DONE_ELSEWHERE.get(phrase.verb):
            raise RuleError(advice)
        if phrase.kind == Kind.THING:
            return self._lose(phrase) if phrase.sign == LOSS else [self._gain(phrase)]
        if phrase.kind == Kind.MONEY:
            is_whole_purse = phrase.is_all and phrase.sign == LOSS
            amount = self.character.money if is_whole_purse else self._count(phrase)
            return [ChangeMoney((phrase.sign or GAIN) * amount)]
        if phrase.kind == Kind.HOURS:
            if phrase.sign == LOSS:
                raise RuleError("The clock only goes forward. Write it like 3 hours.")
            return [PassTime(self._count(phrase), resting=phrase.verb == "rest")]
        return [self._change_score(phrase)]

    def _change_score(self, phrase: Phrase) -> Effect:
        points = MAX_SCORE if phrase.is_all and not phrase.is_initial else self._count(phrase)
        effect = self.game.score_effect(phrase, (phrase.sign or GAIN) * points)
        if not phrase.sign:
            count, name = phrase.count or "all", phrase.name
            raise RuleError(f"A gain or a loss? Write +{count} {name} or -{count} {name}.")
        return effect

    def _gain(self, phrase: Phrase) -> Effect:
        condition = find_name(phrase.name, CONDITIONS)
        if condition or phrase.verb == "condition":
            return GainCondition(condition or _as_name(phrase.name))
        known = find_name(phrase.name, self.items)
        is_several = phrase.is_all or (known and not _is_singular(phrase.name, known))
        count = self._count(phrase) if phrase.count is not None or is_several else 1
        return GainItem(self.items[known] if known else self._new_item(phrase.name, count), count)

    def _new_item(self, typed: str, count: int) -> Item:
        if re.search(r"\s[+-]\s?[0-9]+$", typed):
            raise RuleError(f"“{typed}” would change no number. Add it with “Find an item”.")
        if count > 1:
            typed = re.sub(r"\w+(?= of |$)", lambda word: singular(word[0]), typed, count=1)
        name = _as_name(typed)
        if not self.confirmed:
            self._ask_if_in_doubt(name)
        return self.game.plain_item(name)

    def _ask_if_in_doubt(self, name: str) -> None:
        if near := _nearest(name, [*self.items, *SCORE_NAMES]):
            raise UnconfirmedError(f"Did you mean {near}?", f"No, add “{name}”")
        is_about_held = any(folded(name).startswith(f"{folded(str(row))} ") for row in self.held)
        if is_about_held or reads_as_event(name):
            question = "Is that a thing to carry? A loss is written like -1 Sword or -¥5."
            raise UnconfirmedError(question, f"Yes, add “{name}”")

    def _lose(self, phrase: Phrase) -> list[Effect]:
        if affliction := find_name(phrase.name, self.game.afflictions(self.character)):
            return [Cure(affliction)]
        rows = [row for row in self.held if same_name(row.item.name, phrase.name)]
        if not rows:
            near = _nearest(phrase.name, [*map(str, self.held), *SCORE_NAMES])
            advice = f" Did you mean {near}?" if near else ""
            raise RuleError(f"{self.character} has no {phrase.name}.{advice}")
        held = sum(row.quantity for row in rows)
        if phrase.count is None and (held == 1 or _is_singular(phrase.name, str(rows[0]))):
            left = held if phrase.is_all else 1
        else:
            left = held if phrase.is_all else self._count(phrase)
        if left > held:
            raise RuleError(f"{self.character} has only {held} of {rows[0]}.")
        effects: list[Effect] = []
        for row in rows:
            if pieces := min(left, row.quantity):
                effects.append(LoseItem(row.key, pieces))
                left -= pieces
        return effects

    def _count(self, phrase: Phrase) -> int:
        count, most = phrase.count, MOST.get(phrase.kind, MAX_SCORE)
        name = "money" if phrase.kind == Kind.MONEY else phrase.name
        if count is None:
            raise RuleError(f"Give a number for {name}, as in 3 Meals or ¥15.")
        if isinstance(count, DieCode):
            if count.lowest < 1:
                raise RuleError(f"{count} can come to nothing. Roll it with Dice, and type that.")
            count = self.dice.roll(count, name).total
        if not 1 <= count <= most:
            raise RuleError(f"The number for {name} must be from 1 to {most:,}.")
        return count


def _is_singular(typed: str, known: str) -> bool:
    """Whether a known name was typed as it is listed, and not as its plural."""
    return len(folded(typed)) <= len(folded(known))


def _as_name(typed: str) -> str:
    if len(typed) > NAME_LENGTH:
        raise RuleError(f"A name has at most {NAME_LENGTH} characters.")
    return typed[0].upper() + " ".join(typed.split())[1:]


def _nearest(typed: str, names: list[str]) -> str | None:
    """A name of which this one looks like a slip. Keys that differ in their number are not."""
    by_folded = {folded(name): name for name in names if not re.search("[0-9]", name)}
    found = get_close_matches(folded(typed), by_folded, n=1, cutoff=NEARLY)
    return by_folded[found[0]] if found else None
