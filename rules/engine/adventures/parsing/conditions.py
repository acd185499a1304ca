"""Reads the condition of an `@if`, and finds where the words that it guards begin."""

import re
from collections.abc import Callable

from rules.engine.adventures import conditions
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.conditions import Condition
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.links import TURN_TO
from rules.engine.adventures.parsing.names import as_codeword, as_name
from rules.engine.adventures.parsing.things import SCORES
from rules.engine.adventures.progress import Result
from rules.engine.codes import parse_pips
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_MONEY
from rules.engine.names import find_name
from rules.engine.story_line import LOSS, Kind, kind_of
from rules.engine.terms import Attribute, Game
from rules.engine.words import shortened, with_hyphens

MAX_LENGTH = 500
MAX_DEPTH = 8
MAX_NAME_WORDS = 8
EXAMPLES = "has Brass key, noted RAVEN, Skill < 9, visited #hall, passed or rolled 2-6"

_SIGNS = {"≥": ">=", "≤": "<=", "=>": ">=", "=<": "<=", "==": "=", "<>": "!=", "≠": "!="}
_SIGN = r">=|<=|=>|=<|==|!=|<>|[<>=≥≤≠]"
_QUOTED = r'["“”][^"“”]+["“”]'
_END_OF_NAME = rf"\s+(?:and|or)\b|\s*(?:[\[:;)]|,(?![0-9]{{3}})|\Z)|\s+(?:then\b|{TURN_TO})"
_NAME = rf"(?:[0-9]+ )?{_QUOTED}|(?:\([^()]*\)|[^()])+?(?={_END_OF_NAME})"
_COIN = r"¥\s?[0-9][0-9,]*(?<!,)"
_CAPITAL_WORD = r" (?!AND\b|OR\b)[A-Z0-9][A-Z0-9_'’-]*(?![\w'’])"
# A codeword in capitals ends where they do, but for a last “A” or “I” that begins a sentence.
_CAPITALS = rf"(?-i:[A-Z][A-Z0-9_'’-]*(?![\w'’])(?:(?! [AI] (?!and\b|or\b)[a-z]){_CAPITAL_WORD})*)"
_FIGURE = r"¥?[+-]?[0-9]{1,10}(?:d(?:[+-][0-9])?)?(?![\w.,][0-9]|\w)"
_PROSE = re.compile(rf"[.!?…”\"]|\[|{TURN_TO}", re.IGNORECASE)
_MORE_CONDITION = re.compile(r"(?:and|or|but|not|through)\b|[<>=&|)+-]")
_NOT_A_THING = re.compile(r"(?i)[<>=#]|\A(?:(?:more|less|fewer) than|at least|visited|codeword)\b")
_NO_NOUN = r"(?!(?-i: (?!(?:or|and|then|turn|go)\b)[a-z]))"
"""In “rolled 4, 2 goblins appear”, the second number is no roll."""
_RESULTS = {result.value: result for result in Result} | {
    "pass": Result.PASSED,
    "fail": Result.FAILED,
}


def read_condition(text: str, context: Context) -> tuple[Condition, str]:
    """The condition at the start of a text, and the words after it."""
    text = " ".join(text.split())
    reader = _Reader(text[:MAX_LENGTH], context)
    condition = reader.either(0)
    if reader.position == MAX_LENGTH:
        raise RuleError(f"A condition has fewer than {MAX_LENGTH} characters.")
    rest = text[reader.position :]
    gap = re.match(r"(?i)[\s:,;]*(?:then\b\s*)?", rest)
    words = rest[gap.end() :] if gap else rest
    is_set_off = not words.strip(".") or re.match(r"(?i)\s*(?::|,? ?then\b)", rest)
    if not (is_set_off or (_PROSE.search(words) and not _MORE_CONDITION.match(words))):
        raise RuleError(
            f"“{shortened(words)}” is left over after the condition. Join conditions with and or "
            "or, and put a colon before words for the reader."
        )
    return condition, words


class _Reader:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context, self.position = with_hyphens(text), context, 0

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"\s*(?:{pattern})", re.IGNORECASE).match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def either(self, depth: int) -> Condition:
        return self._joined("or", lambda: self._joined("and", lambda: self._one(depth)))

    def _joined(self, word: str, read: Callable[[], Condition]) -> Condition:
        parts = [read()]
        while self._take(rf"{word}\b"):
            parts.append(read())
        return conditions.Joined(tuple(parts), word == "or") if len(parts) > 1 else parts[0]

    def _one(self, depth: int) -> Condition:
        if depth > MAX_DEPTH:
            raise RuleError("That condition is nested too deeply.")
        if self._take(r"not\b"):
            return conditions.Not(self._one(depth + 1))
        if self._take(r"\("):
            inner = self.either(depth + 1)
            if not self._take(r"\)"):
                raise RuleError("A bracket in that condition is never closed.")
            return inner
        if found := self._take(r"(has|is|knows?|noted)\s+(no\s|not\s)?"):
            named = self._named(found[1].lower())
            return conditions.Not(named) if found[2] else named
        return self._unnamed()

    def _unnamed(self) -> Condition:
        if found := self._take(r"visited\s+#?([\w'’-]+)"):
            name, _ = self.context.link(found[1])
            self.context.watched.add(name)
            return conditions.Visited(name)
        if self._take(r"rolled\b"):
            return self._rolled()
        if found := self._take(rf"({_QUOTED}|¥|\w[\w -]{{0,80}}?)\s*({_SIGN})\s*({_FIGURE})"):
            if re.search(r"(?i) (?:and|or) ", found[1]) and found[1][0].isalnum():
                self.position = found.start()
            else:
                return self._comparison(found[1], _SIGNS.get(found[2], found[2]), found[3])
        if found := self._take(rf"({'|'.join(_RESULTS)})\b"):
            return conditions.Went(_RESULTS[found[1].lower()])
        rest = shortened(self.text[self.position :].strip())
        said = f"“{rest}” is not a condition" if rest else "A condition is missing"
        raise RuleError(f"{said}. Write such as {EXAMPLES}.")

    def _named(self, verb: str) -> Condition:
        plain = {"has": _COIN, "noted": _CAPITALS}.get(verb)
        found = (plain and self._take(plain)) or self._take(_NAME)
        name = found[0].strip() if found else ""
        is_sentence = re.search(r"[.!?]\Z|[!?] ", name) or len(name.split()) > MAX_NAME_WORDS
        if is_sentence and not name.endswith(('"', "”")):
            raise RuleError("Put a colon between the condition and the words that it guards.")
        if verb == "has":
            return conditions.Has(self._holding(name))
        if verb == "noted":
            # As in @note, a number after the codeword is its count.
            if counted := re.fullmatch(r"(.+) ([0-9]{1,4})", name):
                return self._counts(counted[1], "=", int(counted[2]))
            return self._counts(name, "!=", 0)
        name = as_name(re.sub(r"(?i)\A(?:an?|the) ", "", name))
        return conditions.Is(name) if verb == "is" else conditions.Knows(name)

    def _holding(self, text: str) -> Amount:
        text = re.sub(r"(?i)\A(?:an?|any) ", "", text)
        amount = None if _NOT_A_THING.search(text) else self.context.things.read_one(text, LOSS)
        if not (amount and isinstance(amount.count, int)) or amount.is_initial:
            raise RuleError("After “has” comes a thing, or how many at least: 2 Meals or ¥20.")
        return amount

    def _rolled(self) -> Condition:
        found = self._take(
            r"(?P<sign>[<>]=?|=)?\s*(?P<low>[0-9]{1,4})(?![0-9])"
            r"(?:\s*(?:-|to)\s*(?P<high>[0-9]{1,4})|(?P<up>\+| or (?:more|higher|above))"
            r"|(?P<down> or (?:less|lower|below)))?"
        )
        if not found:
            raise RuleError("After “rolled” comes a number or a range, such as 7 or 2-6.")
        sign, low = found["sign"] or "", int(found["low"])
        high = int(found["high"] or low)
        if high < low:
            raise RuleError(f"The range from {low} to {high} runs backwards.")
        if found["up"] or ">" in sign:
            low, high = low + (sign == ">"), MAX_MONEY
        elif found["down"] or "<" in sign:
            low, high = -MAX_MONEY, high - (sign == "<")
        rolls = [conditions.Rolled(low, high)]
        while more := self._take(r"(?:,? or|,)\s*([0-9]{1,4})(?:-([0-9]{1,4}))?\b" + _NO_NOUN):
            rolls.append(conditions.Rolled(int(more[1]), int(more[2] or more[1])))
        return conditions.Joined(tuple(rolls), True) if len(rolls) > 1 else rolls[0]

    def _comparison(self, typed: str, sign: str, figure: str) -> Condition:
        typed = re.sub(r"(?i)\Ayour | is\Z", "", typed)
        game, kind, has_dice = self.context.head.game, kind_of(typed), "d" in figure.lower()
        if game == Game.CRUSADERS and (name := find_name(typed, map(str, Attribute))):
            if not has_dice:
                raise RuleError(f"Compare {typed} with dice, such as {typed} >= 4D.")
            return conditions.Compares(name, name.title(), sign, parse_pips(figure), in_pips=True)
        if has_dice:
            raise RuleError(f"Compare {typed} with a number.")
        value = int(figure.removeprefix("¥"))
        if game == Game.CRUSADERS and find_name(typed, ["level"]):
            return conditions.Compares("level", "level", sign, value)
        if label := (SCORES[game] | {Kind.MONEY: "money"}).get(kind):
            if (
                typed.lower().startswith("initial ")
                and game == Game.GAMEBOOK
                and kind != Kind.MONEY
            ):
                return conditions.Compares(f"{kind}_initial", f"initial {label}", sign, value)
            return conditions.Compares(kind.value, label, sign, value)
        if kind in (Kind.PSI, Kind.SKILL, Kind.FAITH) and not typed.isupper():
            raise RuleError(f"{game.label} has no {typed}. Write a counter's name in capitals.")
        if self.context.things.goods.get(typed) and not typed.isupper():
            raise RuleError(f"Ask about a thing with has, such as: has 2 {typed}.")
        return self._counts(typed, sign, value)

    def _counts(self, typed: str, sign: str, value: int) -> Condition:
        codeword = as_codeword(typed)
        self.context.asked_for.setdefault(codeword, self.context.findings.line)
        return conditions.Counts(codeword, sign, value)
