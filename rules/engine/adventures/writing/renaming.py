"""Renames sections in a text, and mends whatever names them."""

import re
from collections.abc import Callable, Collection, Mapping

from rules.engine.adventures.book import Book
from rules.engine.adventures.parsing.links import LINKS
from rules.engine.adventures.parsing.section_names import (
    SectionNames,
    name_of,
    number_in_name,
    read_heading,
)
from rules.engine.adventures.printing.numbering import number_sections
from rules.engine.adventures.writing.outline import Outline, joined
from rules.engine.errors import RuleError

_IN_DIRECTIVE = re.compile(
    r"(?<![\w\\])(@\s?(?:go(?:es)?\b:?(?: to\b)?\s*#?|answers?\b[^@\n]*#))([^@\n#]*[^@\s#])"
    r"|(\bvisited\s+(?:section\s+)?#?)([\w-]+)",
    re.IGNORECASE,
)
_START = re.compile(r"(?im)^(\W*start\W*?[:=][*_]*[ \t]*)(.+)")


def rename_section(text: str, address: str, heading: str) -> tuple[str, str]:
    """The text with a new heading for one section, and that section's new name."""
    outline, heading = Outline(text), " ".join(heading.strip("# ").split())
    name, _ = read_heading(heading)
    if name != address and name in outline.by_address:
        raise RuleError(f"There is a section #{name} already.")
    renamed = _renamed(outline, {address: heading})
    # Without a `start` line, a book starts at its section 1.
    first = SectionNames(outline.by_address).find("1") or outline.sections[0].address
    is_moved = (first == address) != (SectionNames([name]).find("1") == name)
    if is_moved and not _START.search(renamed[0]):
        start = name if first == address else first
        renamed[0] = re.sub(r"\A(\s*.*)", rf"\1\nstart: {start}", renamed[0], count=1)
    return joined(renamed), name


def shuffled_text(text: str, book: Book, seed: str, fixed: Collection[str]) -> str:
    """The text with its sections numbered and in order, as in the booklet of the same seed."""
    numbers, outline = number_sections(book, seed, fixed).numbers, Outline(text)
    headings = {}
    for name, section in book.sections.items():
        is_bare = name_of(section.title) == number_in_name(name) or not section.title
        headings[name] = f"{numbers[name]}" if is_bare else f"{section.title} {{#{numbers[name]}}}"
    groups: dict[int, list[str]] = {0: []}
    number = 0
    for piece, renamed in zip(outline.pieces, _renamed(outline, headings), strict=True):
        # A heading inside a comment or a block starts no section, and stays with the one above.
        number = numbers.get(piece.address, number)
        groups.setdefault(number, []).append(renamed)
    return joined(each for number in sorted(groups) for each in groups[number])


def _renamed(outline: Outline, headings: Mapping[str, str]) -> list[str]:
    names = SectionNames(piece.address for piece in outline.sections)
    changed = {old: read_heading(heading)[0] for old, heading in headings.items()}

    def new_name(typed: str) -> str | None:
        old = names.find(typed) or ""
        return changed[old] if changed.get(old, old) != old else None

    def named(found: re.Match[str]) -> str:
        before, typed = (each for each in found.groups() if each is not None)
        name = new_name(typed)
        return found[0] if name is None else f"{before}{name}"

    def line_mended(line: re.Match[str]) -> str:
        return _IN_DIRECTIVE.sub(named, line[0])

    texts = []
    for piece in outline.pieces:
        body = LINKS.sub(lambda found: _link_mended(found, new_name), piece.body)
        body = re.sub(r"(?<!\\)@.*", line_mended, body)
        if not piece.heading:
            texts.append(_START.sub(named, body, count=1))
            continue
        heading = f"## {headings[piece.address]}" if piece.address in headings else piece.heading
        texts.append(f"{heading}\n{body}".rstrip())
    return texts


def _link_mended(found: re.Match[str], new_name: Callable[[str], str | None]) -> str:
    typed = found["name"] or found["number"] or found["target"]
    name = new_name(typed) if typed else None
    if name is None:
        return found[0]
    number = number_in_name(name)
    if found["name"]:
        words = found["words"]
        if said := re.fullmatch(
            rf"(?i)\[((?:.*\bto )?){number_in_name(name_of(typed)) or '(?!)'}\]", words
        ):
            words = f"[{said[1]}{number or name}]"
        return f"{words}(#{name})"
    if found["number"]:
        return f"[{number}]" if number else f"[{name}](#{name})"
    start, end = (at - found.start() for at in found.span("target"))
    phrase = f"{found[0][:start]}{number or name}{found[0][end:]}"
    return phrase if number else f"[{phrase}](#{name})"
