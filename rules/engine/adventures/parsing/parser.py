"""Reads a whole adventure into a `Book`. Whatever is wrong with it becomes one of its problems."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Goods
from rules.engine.adventures.book import AdventureError, Book, Head, ProblemKind, Section
from rules.engine.adventures.parsing import magebook, markdown, scenes
from rules.engine.adventures.parsing.context import (
    Context,
    Findings,
    FindPicture,
    TooManyErrorsError,
)
from rules.engine.adventures.parsing.directives import DEFINITIONS, directive_named
from rules.engine.adventures.parsing.header import take_header
from rules.engine.adventures.parsing.lines import DIRECTIVE, MAX_DIRECTIVE_LENGTH
from rules.engine.adventures.parsing.names import Tables, tidied
from rules.engine.adventures.parsing.prose import Prose
from rules.engine.adventures.parsing.section_names import SectionNames, read_heading
from rules.engine.adventures.parsing.sections import read_section
from rules.engine.adventures.parsing.source import Part, split_parts
from rules.engine.adventures.progress import Ending
from rules.engine.errors import RuleError
from rules.engine.words import shortened

MAX_DEFINITIONS = 2000
MAX_BOOK_STEPS = 100_000
MAX_BOOK_FOES = 20_000
BLURB_LENGTH = 300

FindTables = Callable[[Head], Tables]


def read_book(
    text: str,
    find_tables: FindTables = lambda head: Tables(),
    find_picture: FindPicture = lambda path: None,
) -> Book:
    """Read an adventure. `find_tables` gives the rows of its game and era."""
    reader = _BookReader(find_tables, find_picture)
    with suppress(TooManyErrorsError), reader.findings.reading(1):
        reader.read(text)
    return Book(
        head=reader.head,
        introduction=reader.introduction,
        sections=reader.sections,
        goods=reader.goods,
        problems=tuple(sorted(reader.findings.problems, key=lambda problem: problem.line)),
        notes=tuple(reader.findings.notes),
    )


class _BookReader:
    def __init__(self, find_tables: FindTables, find_picture: FindPicture) -> None:
        self.find_tables, self.find_picture, self.findings = find_tables, find_picture, Findings()
        self.head, self.introduction = Head(), ""
        self.sections: dict[str, Section] = {}
        self.goods: tuple[Goods, ...] = ()
        self.remarks: dict[int, list[steps.Remark]] = {}

    def read(self, text: str) -> None:
        opening, *parts = split_parts(text)
        self.head, setting_lines = take_header(opening, self.findings.fault)
        if not parts:
            raise AdventureError("There is no section. Start each with a heading such as “## 1”.")
        named = self._name_sections(parts)
        names = SectionNames(named)
        context = Context(
            self.head, names, self.find_tables(self.head), self.find_picture, self.findings
        )
        self._take_definitions(
            {"": opening} | {name: part for name, (_, part) in named.items()}, context
        )
        if self.head.is_refereed:
            self._define_people(parts, context)
            self.remarks = scenes.remarks_by_part(text, parts)
        self.findings.section, self.goods = "", tuple(context.things.goods.values)
        self._find_start(names, setting_lines.get("start", 1))
        self._read_introduction(opening, context)
        self._read_sections(named, context)
        self._note_unset_codewords(context)
        self._finish(context)

    def _name_sections(self, parts: list[Part]) -> dict[str, tuple[str, Part]]:
        """Each section's title and text, by its name."""
        named: dict[str, tuple[str, Part]] = {}
        for part in parts:
            with self.findings.reading(part.line):
                self.findings.section = ""
                name, title = read_heading(part.heading)
                _, first = named.setdefault(name, (title, part))
                if first is not part:
                    self.findings.section = name
                    message = f"The section on line {first.line} is called #{name} too."
                    self.findings.add(ProblemKind.DUPLICATE, part.line, message)
        return named

    def _take_definitions(self, parts: dict[str, Part], context: Context) -> None:
        """Read every `@item` and `@foe`, and take their lines out."""
        count = 0
        for name, part in parts.items():
            self.findings.section, taken = name, set()
            for index, text in part.open_lines():
                found = DIRECTIVE.match(text)
                if found and (kind := directive_named(found[1])) in DEFINITIONS:
                    taken.add(index)
                    count += 1
                    with self.findings.reading(part.number_of(index)):
                        _define(kind, text[found.end() :], count, context)
            part.leave_out(taken)

    def _define_people(self, parts: list[Part], context: Context) -> None:
        """Let `@fight` name anyone who has statistics. Their faults are told with their section."""
        quiet = copy(context)
        quiet.findings, quiet.described = Findings(), {}
        for part in (each for each in parts if each.fenced):
            for token in scenes.scene_blocks(markdown.top_blocks(part.lines)):
                with suppress(RuleError):
                    person = scenes.read_scene_block(token, quiet)
                    if isinstance(person, steps.Person) and person.foe:
                        context.foes.foes.define(person.name, person.foe)
        context.foes.unread.clear()

    def _find_start(self, names: SectionNames, line: int) -> None:
        typed = self.head.start
        start = names.find(typed) if typed else names.find("1") or next(iter(names.names), "")
        if start is None:
            self.findings.fault(line, f"There is no section “{shortened(typed)}” to start at.")
        self.head = replace(self.head, start=start or "")

    def _read_introduction(self, opening: Part, context: Context) -> None:
        prose, blurb = Prose(context, opening), ""
        for block in markdown.top_blocks(opening.lines):
            with self.findings.reading(opening.number_of((block[0].map or [0])[0])):
                if any(token.type == markdown.DIRECTIVE_TOKEN for token in block):
                    raise RuleError("Only @item and @foe can come before the first section.")
                if scenes.is_scene_block(block[0]):
                    raise RuleError("A person or a handout goes in the section where it comes up.")
                if block[0].type == "paragraph_open" and not blurb:
                    words = markdown.parse_inline(block[1].content)
                    blurb = markdown.plain_text([each for each in words if each.type != "image"])
                self.introduction += prose.read_plain(block)
        self.head = replace(self.head, blurb=shortened(blurb, BLURB_LENGTH))

    def _read_sections(self, named: dict[str, tuple[str, Part]], context: Context) -> None:
        step_count = foe_count = 0
        for name, (title, part) in named.items():
            self.findings.section, found = name, []
            ending = magebook.take_marks(part)
            with self.findings.reading(part.line):
                found = read_section(part, context)
            # Unlike `@end`, a flag leaves the book one without directives.
            found += [steps.End(ending)] if ending else []
            found += self.remarks.get(part.line, ())
            section = Section(name=name, title=title, line=part.line, steps=tuple(found))
            self.sections[name] = section
            step_count, foe_count = step_count + len(found), foe_count + len(section.foes)
            if step_count > MAX_BOOK_STEPS or foe_count > MAX_BOOK_FOES:
                raise AdventureError(
                    f"An adventure has at most {MAX_BOOK_STEPS:,} paragraphs, links and "
                    f"directives, and {MAX_BOOK_FOES:,} foes."
                )

    def _note_unset_codewords(self, context: Context) -> None:
        every_step = (step for section in self.sections.values() for step in section.steps)
        noted = {step.codeword for step in every_step if isinstance(step, steps.Note)}
        for codeword, line in context.asked_for.items():
            if codeword not in noted:
                self.findings.line = line
                self.findings.note(f"No @note sets {codeword}.")

    def _finish(self, context: Context) -> None:
        """Mark the watched sections, and the endings of a book that marks none itself."""
        is_marked, endings = any(map(_has_ending, self.sections.values())), 0
        for name, section in self.sections.items():
            if not (is_marked or section.links or self.head.is_refereed):
                section = replace(section, steps=(*section.steps, steps.End(Ending.OVER)))
            self.sections[name] = replace(section, is_watched=name in context.watched)
            endings += _has_ending(section)
        self.head = replace(
            self.head,
            sections=len(self.sections),
            endings=endings,
            has_directives=context.has_directives,
        )


def _has_ending(section: Section) -> bool:
    return any(isinstance(step, steps.End) for step in section.steps)


def _define(kind: str, text: str, count: int, context: Context) -> None:
    if count > MAX_DEFINITIONS or len(text) > MAX_DIRECTIVE_LENGTH:
        raise RuleError(
            f"An adventure has at most {MAX_DEFINITIONS:,} definitions, "
            f"each of at most {MAX_DIRECTIVE_LENGTH:,} characters."
        )
    (context.things if kind == "item" else context.foes).define(tidied(text))
    context.note_unread()
