"""A whole adventure with its sections numbered, as the PDF and the EPUB both lay it out."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.adventures.book import Book, Section
from rules.engine.adventures.parsing.links import LINKS
from rules.engine.adventures.parsing.section_names import SectionNames
from rules.engine.adventures.printing.numbering import Numbering, number_sections
from rules.engine.adventures.printing.sections import Target, as_xml, section_html
from rules.engine.words import listed

_OLD_NUMBER = re.compile(
    r"(?i)\A\W*(?:(?:section|paragraph|chapter) [0-9]+\b\W*|[0-9]+ ?(?:\Z|[.:)–—-]+ ?))"
)


class Entry(NamedTuple):
    number: int
    title: str
    html: str


@dataclass(frozen=True)
class Booklet:
    book: Book
    introduction: str
    entries: list[Entry]
    """In order. A link's address is `#s` and a number."""


def make_booklet(book: Book, seed: str | None, fixed: Collection[str] = ()) -> Booklet:
    book.require_playable()
    numbering = number_sections(book, seed, fixed)

    def target_of(name: str) -> Target:
        number = numbering.numbers.get(name)
        return Target(str(number), f"#s{number}") if number else Target("a section")

    entries = sorted(_entries(book, numbering, target_of))
    return Booklet(book, as_xml(_introduction(book, numbering)), entries)


def _introduction(book: Book, numbering: Numbering) -> str:
    """It has no links, but a “turn to” in it must still be right."""
    names = SectionNames(book.sections)

    def renumbered(found: re.Match[str]) -> str:
        number = numbering.numbers.get(names.find(found["target"] or "") or "")
        return found[0].replace(found["target"], str(number)) if number else found[0]

    return LINKS.sub(renumbered, book.introduction)


def _entries(
    book: Book, numbering: Numbering, target_of: Callable[[str], Target]
) -> Iterator[Entry]:
    for name, section in book.sections.items():
        number = numbering.numbers[name]
        html = section_html(section, book.head, target_of, numbering.added.get(name, 0))
        yield Entry(number, _title(section), _confirmation(number, numbering) + html)
    for number, name in numbering.signposts.items():
        label, address = target_of(name)
        onward = f'<p class="way">Turn to <a href="{address}">{label}</a>.</p>'
        yield Entry(number, "", _confirmation(number, numbering) + onward)


def _title(section: Section) -> str:
    return _OLD_NUMBER.sub("", section.title)


def _confirmation(number: int, numbering: Numbering) -> str:
    asking = sorted(numbering.numbers[name] for name in numbering.asked_in.get(number, ()))
    words = f"If you came by an answer at {listed(asking, 'or')}, it was right."
    return f'<p class="rule">{words}</p>' if asking else ""
