"""Reads the text of one section into its steps."""

import re
from html import escape

from markdown_it.token import Token
from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.parsing import markdown, scenes, suggestions
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.directives import directive_named
from rules.engine.adventures.parsing.guards import Line, join_lines
from rules.engine.adventures.parsing.lines import DIRECTIVE, NO_IF, LineReader
from rules.engine.adventures.parsing.prose import Prose, is_only_a_link, links_in
from rules.engine.adventures.parsing.source import LineError, Part
from rules.engine.adventures.steps import Step
from rules.engine.errors import RuleError

MAX_STEPS = 1000
Block = list[Token]
_STAMPED = (steps.Choice, steps.Go, steps.Answer, steps.Fight, steps.Gain, steps.Lose, steps.Offer)


def read_section(part: Part, context: Context) -> list[Step]:
    return _SectionReader(part, context).read()


def _is_fight_block(token: Token) -> bool:
    return token.type == "fence" and directive_named(token.info.strip(" @")) == "fight"


def _first_directive(text: str) -> re.Match[str] | None:
    """A directive within prose. Any other word after an `@`, or one in a code span, is prose."""
    found = DIRECTIVE.finditer(re.sub(r"`[^`]*`", lambda code: " " * len(code[0]), text))
    return next((each for each in found if directive_named(each[1])), None)


class _SectionReader:
    def __init__(self, part: Part, context: Context) -> None:
        self.part, self.context, self.findings = part, context, context.findings
        self.blocks = markdown.top_blocks(part.lines)
        has_directives = any(
            token.type == markdown.DIRECTIVE_TOKEN
            or _is_fight_block(token)
            or _first_directive(token.content)
            for block in self.blocks
            for token in block
        )
        self.prose = Prose(context, part, suggests=not (has_directives or context.head.is_refereed))
        self.line_reader = LineReader(context, self.prose)
        self.lines: list[Line] = []
        self.unguarded: list[str] = []
        """The text of the blocks that every reader is shown."""
        self.open_guard: tuple[Line, int] | None = None
        """A line of guards alone that is still taking blocks, with its number."""

    def read(self) -> list[Step]:
        size = 0
        for block in self.blocks:
            index = (block[0].map or [0])[0]
            with self.findings.reading(self.part.number_of(index)):
                line = self._read_block(block, index)
                line.before, line.guarded = self._stamped(line.before), self._stamped(line.guarded)
                size += len(line.before) + len(line.guards) + len(line.guarded) + 1
                if not self._goes_under_guard(line, block):
                    self._add(line, block)
            if size > MAX_STEPS:
                raise RuleError("This section has too many paragraphs, links and directives.")
        if self.open_guard and not _body(self.open_guard[0]):
            raise LineError(self.open_guard[1], "This guard has nothing below it to guard.")
        return self._with_optional_fight(join_lines(self._with_ending_last()))

    def _stamped(self, found: list[Step]) -> list[Step]:
        """The steps, with the line that has just been read on those that need one and have none."""
        return [
            replace(step, line=self.findings.line)
            if isinstance(step, _STAMPED) and not step.line
            else step
            for step in found
        ]

    def _goes_under_guard(self, line: Line, block: Block) -> bool:
        """Put a line under the guard above, which holds down to a gap, a list or another guard."""
        if self.open_guard is None or line.is_else:
            return False
        guard, index = self.open_guard[0], (block[0].map or [0])[0]
        if not _body(guard) and line.is_open:
            guard.guards += line.guards
            return True
        is_apart = not self.part.lines[index - 1].strip() or block[0].type.endswith("list_open")
        if _body(guard) and (is_apart or (line.guards and not line.before)):
            return False
        _body(guard).extend(join_lines([line]))
        return True

    def _add(self, line: Line, block: Block) -> None:
        if line.is_else and not (self.lines and self.lines[-1].guards):
            raise RuleError(NO_IF)
        start, end = block[0].map or (0, 0)
        self.lines.append(line)
        self.open_guard = (line, self.part.number_of(start)) if line.is_open else None
        if not scenes.is_scene_block(block[0]):
            self.unguarded += [text for text in self.part.lines[start:end] if "@" not in text]
        self.unguarded.append("")

    def _read_block(self, block: Block, index: int) -> Line:
        first = block[0]
        if first.type == markdown.DIRECTIVE_TOKEN:
            return self.line_reader.read_line(first.content, index)
        if _is_fight_block(first):
            self.context.has_directives = True
            fight = steps.Fight(self.context.foes.read(first.content))
            self.context.note_unread()
            return Line([fight])
        if scenes.is_scene_block(first):
            return Line([scenes.read_scene_block(first, self.context)])
        if first.type == "blockquote_open" and self.context.head.is_refereed:
            scenes.require_plain_passage(block, self.part)
        if first.type.endswith("list_open"):
            return Line(self._read_list(block))
        if first.type == "paragraph_open":
            text = block[1].content
            found = DIRECTIVE.search(text)
            if is_only_a_link(text[: found.start()] if found else text):
                return Line(self.line_reader.read_item(text, index) or [])
        return Line(self._read_prose(block))

    def _read_prose(self, block: Block) -> list[Step]:
        for token in block:
            found = _first_directive(token.content) if token.type == "inline" else None
            if found or token.type == markdown.DIRECTIVE_TOKEN:
                below = token.content.count("\n", 0, found.start()) if found else 0
                raise LineError(
                    self.part.number_of((token.map or [0])[0] + below),
                    "A directive starts its own line, or follows the link of a choice. "
                    "To show an @ as it is, write \\@.",
                )
        return self.prose.read_block(block)

    def _read_list(self, block: Block) -> list[Step]:
        """A list whose items are choices, or else a plain list."""
        items: list[tuple[int, list[str]]] = []
        for token in block:
            if token.type == "list_item_open":
                items.append(((token.map or [0])[0], []))
            elif token.content:
                items[-1][1].append(token.content)
        texts = [(index, "\n".join(parts)) for index, parts in items if parts]
        if not any(len(links_in(text)) == 1 or DIRECTIVE.search(text) for _, text in texts):
            return self._read_prose(block)
        found: list[Step] = []
        for index, text in texts:
            with self.findings.reading(self.part.number_of(index)):
                choice = self.line_reader.read_item(text, index)
                found += self._stamped(
                    choice or self.prose.read_block(markdown.paragraph(text, index))
                )
        return found

    def _with_ending_last(self) -> list[Line]:
        """The lines, with an unguarded `@end` moved below the prose that follows it."""
        for line in self.lines:
            if not line.is_else and line.before and isinstance(line.before[-1], steps.End):
                return [*self.lines, Line([line.before.pop()])]
        return self.lines

    def _with_optional_fight(self, found: list[Step]) -> list[Step]:
        """Add a Fight button for a stat block in the prose."""
        if any(isinstance(step, steps.Fight | steps.Go | steps.End) for step in found):
            return found
        self.findings.line = self.part.line
        fight = suggestions.fight_in("\n".join(self.unguarded), self.context)
        if fight is None:
            return found
        button = steps.Suggestion(escape(fight.encounter.name), 2, is_inline=False)
        return [*found, button, fight, steps.Stay()]


def _body(line: Line) -> list[Step]:
    """The steps that a line of guards alone has taken. A bare `@else` has no guard of its own."""
    return line.guarded if line.guards else line.before
