"""Reads a line that has directives on it, and a choice with its own."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.conditions import Condition, Has, Joined, Not
from rules.engine.adventures.parsing import markdown
from rules.engine.adventures.parsing.conditions import read_condition
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.directives import GUARDS, read_directive, require_directive
from rules.engine.adventures.parsing.guards import Guard, Line, under_guards
from rules.engine.adventures.parsing.prose import Prose, is_only_a_link, links_in
from rules.engine.adventures.steps import Step
from rules.engine.errors import RuleError
from rules.engine.story_line import Kind

MAX_DIRECTIVES = 30
MAX_DIRECTIVE_LENGTH = 1000
DIRECTIVE = re.compile(r"(?:\A\s*@\s?|(?<![\w\\])@)([^\W\d]+):?")
WORDS = ""
"""The name of a piece of a line that is prose."""
GUARDS_NOTHING = "A guard at the end of a line guards nothing. Put it first."
NO_IF = "This @else has no @if on the line before it."

Piece = tuple[str, str | Guard]
"""A directive's name with its text. A guard has its condition instead."""


class LineReader:
    def __init__(self, context: Context, prose: Prose) -> None:
        self.context, self.prose = context, prose
        self._last_needs: tuple[Condition, ...] = ()

    def read_line(self, text: str, index: int) -> Line:
        """Read a line that starts with a directive. `index` is its place in the section."""
        pieces = list(self._pieces(text))
        line = Line(is_else=pieces[0][0] == "else")
        pieces = pieces[line.is_else :]
        line.is_open = all(name in GUARDS for name, _ in pieces)
        line.before = self._up_to_guard(pieces, index)
        line.guards = _take_guards(pieces)
        if not (pieces or line.is_open) and line.guards:
            raise RuleError(GUARDS_NOTHING)
        line.guarded = self._sequence(pieces, index)
        return line

    def read_item(self, text: str, index: int) -> list[Step] | None:
        """Read a list's item as a choice, or return None if it is plain prose."""
        pieces = list(self._pieces(text))
        words = [str(value) for name, value in pieces if name == WORDS]
        is_plain = len(pieces) == len(words)
        if is_plain and self.prose.has_suggestion(text):
            return None
        if len(words) == 1 and len(links_in(words[0])) == 1:
            return self._choice(pieces)
        if is_plain:
            return None
        if pieces[0][0] not in GUARDS:
            raise RuleError("Directives in a list belong to a choice, and follow its one link.")
        return self._sequence(pieces, index)

    def _pieces(self, text: str) -> Iterator[Piece]:
        words, *rest = DIRECTIVE.split(text)
        if len(rest) > 2 * MAX_DIRECTIVES:
            raise RuleError(f"A line has at most {MAX_DIRECTIVES} directives.")
        if words.strip():
            yield WORDS, words.strip()
        for typed, after in zip(rest[::2], rest[1::2], strict=True):
            name, self.context.has_directives = require_directive(typed), True
            if name not in GUARDS:
                if len(after) > MAX_DIRECTIVE_LENGTH:
                    raise RuleError(f"A directive has at most {MAX_DIRECTIVE_LENGTH:,} characters.")
                yield name, after.strip()
                continue
            if name == "else" and re.match(r"(?i)\s*if\s", after):
                raise RuleError("Write @else @if, or put a colon between @else and its words.")
            guard, words = read_condition(after, self.context) if name == "if" else (None, after)
            yield name, guard
            if words.strip(" \t:,."):
                yield WORDS, words.strip(" \t:,")

    def _sequence(self, pieces: list[Piece], index: int) -> list[Step]:
        """The steps of the pieces, where each guard holds for all that follows it."""
        found = self._up_to_guard(pieces, index)
        if guards := _take_guards(pieces):
            if not pieces:
                raise RuleError(GUARDS_NOTHING)
            found += under_guards(guards, self._sequence(pieces, index), [])
        return found

    def _up_to_guard(self, pieces: list[Piece], index: int) -> list[Step]:
        """Remove the pieces before the first guard, and return their steps.

        Words with one link take the rest of the line as their choice's.
        """
        found: list[Step] = []
        while pieces and pieces[0][0] not in GUARDS:
            name, text = pieces[0][0], str(pieces[0][1])
            if name != WORDS:
                found += read_directive(name, text, self.context)
            elif is_only_a_link(text) or (pieces[1:] and len(links_in(text)) == 1):
                found += self._choice(pieces)
                pieces.clear()
            else:
                found += self.prose.read_block(markdown.paragraph(text, index))
            del pieces[:1]
        return found

    def _choice(self, pieces: list[Piece]) -> list[Step]:
        """A choice. Guards before its link, right after it or last on the line are the choice's."""
        is_else = any(name == "else" for name, _ in pieces)
        pieces = [piece for piece in pieces if piece[0] != "else"]
        guards = _take_guards(pieces)
        if pieces[0][0] != WORDS:
            raise RuleError("A choice's directives follow its link.")
        words, target, is_dead = self.prose.read_choice(str(pieces.pop(0)[1]))
        if any(name == WORDS for name, _ in pieces):
            raise RuleError("A choice's words come before its directives.")
        while pieces and pieces[0][0] == "if":
            guards += _take_guards([pieces.pop(0)])
        while pieces and pieces[-1][0] in GUARDS:
            guards += _take_guards([pieces.pop()])
        if is_else:
            if not self._last_needs:
                raise RuleError(NO_IF)
            guards.insert(0, Not(Joined(self._last_needs)))
        self._last_needs = tuple(guard for guard in guards if guard is not None)
        own = self._sequence(pieces, 0)
        choice = steps.Choice(words, len(own) + 1, _costs(own), is_secret=is_else, is_dead=is_dead)
        return under_guards(guards, [choice, *own, steps.Turn(target)], [])


def _take_guards(pieces: list[Piece]) -> list[Guard]:
    """Remove the guards at the front of the pieces, and return them."""
    guards: list[Guard] = []
    while pieces and pieces[0][0] in GUARDS:
        name, guard = pieces.pop(0)
        if name == "else":
            raise RuleError("@else starts its line, under the line with the @if.")
        assert not isinstance(guard, str)
        guards.append(guard)
    return guards


def _costs(own: list[Step]) -> tuple[Condition, ...]:
    """The money and things that a choice is sure to take, which the character must have."""
    costs: Counter[Amount] = Counter()
    for step in own:
        if isinstance(step, steps.If | steps.Once):
            break
        if isinstance(step, steps.Lose) and step.amount.kind in (Kind.MONEY, Kind.THING):
            count = step.amount.count
            costs[replace(step.amount, count=1, reason="")] += (
                count if isinstance(count, int) else 0
            )
    return tuple(Has(replace(amount, count=count)) for amount, count in costs.items() if count)
