"""Renames sections in a text, and mends whatever names them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.adventures.book import Book
from rules.engine.adventures.parsing.links import LINKS
from rules.engine.adventures.parsing.section_names import (
    SectionNames,
    name_of,
    number_in_name,
    read_heading,
)
from rules.engine.adventures.writing.outline import Outline, joined
from rules.engine.errors import RuleError

_IN_DIRECTIVE = re.compile(
    r"(?<![\w\\])(@ ?(?:go(?:es)?\b:?(?: to\b)?[ \t]*+#?|answers?\b[^@#]*+#))([^@#<]*[^@\s#<])"
    r"|((?:@ ?if|\band|\bor|\bnot|\()[ (]*+visited\s++#?)([\w'’-]+)",
    re.IGNORECASE,
)
_START = re.compile(r"(?im)^([ \t*_+-]*+start[ *_]*+[:=][*_]*+[ \t]*+)([^<\n]*[^<\s])")
_ANY_LINK = re.compile(rf"{LINKS.pattern}|\]\(#[^()\n]{{1,200}}\)", re.IGNORECASE)
_ADDRESS = re.compile(r"(\]\( ?<?#)([^()<>\"\n]*[^()<>\"\s])")


class _NewName(NamedTuple):
    name: str
    title: str
    number: str
    """One that a link can use for it, if there is any."""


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


def renumbered_text(text: str, book: Book, numbers: Mapping[str, int]) -> str:
    """The text with its sections given those numbers, and in their order."""
    outline = Outline(text)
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


def require_same_links(book: Book, renumbered: Book, numbers: Mapping[str, int]) -> None:
    """Refuse a renumbering that has missed a link, which would now lead somewhere else."""
    for name, section in book.sections.items():
        new = renumbered.sections.get(str(numbers[name]))
        if new is None or new.links != [str(numbers.get(to, to)) for to in section.links]:
            raise RuleError(
                f"Line {section.line}: Haven cannot renumber #{name} safely. Write its links "
                "plainly, and leave no heading inside a comment."
            )


def _renamed(outline: Outline, headings: Mapping[str, str]) -> list[str]:
    names = SectionNames(piece.address for piece in outline.sections)
    changed = {old: read_heading(heading) for old, heading in headings.items()}
    after = SectionNames(changed[old][0] if old in changed else old for old in names.names)

    def new_name(typed: str) -> _NewName | None:
        old = names.find(typed) or ""
        name, title = changed.get(old, (old, ""))
        number = number_in_name(name) if after.find(number_in_name(name)) == name else ""
        return None if name == old else _NewName(name, re.sub(r"[][\\]", "", title), number)

    def named(found: re.Match[str]) -> str:
        before, typed = (each for each in found.groups() if each is not None)
        new = new_name(typed)
        return found[0] if new is None else f"{before}{new.name}"

    def link_mended(found: re.Match[str]) -> str:
        typed = found["name"] or found["number"] or found["target"]
        if not typed:
            return _ADDRESS.sub(named, found[0])
        new = new_name(typed)
        return found[0] if new is None else _link_to(new, found)

    texts = []
    for piece in outline.pieces:
        body = _ANY_LINK.sub(link_mended, piece.body)
        body = re.sub(r"(?<!\\)@.*", lambda line: _IN_DIRECTIVE.sub(named, line[0]), body)
        if not piece.heading:
            texts.append(_START.sub(named, body, count=1))
            continue
        heading = piece.heading
        if piece.address in headings:
            comments = re.findall(r"<!--.*", heading.replace(headings[piece.address], ""))
            heading = " ".join([f"## {headings[piece.address]}", *comments])
        texts.append(f"{heading}\n{body}".rstrip())
    return texts


def _link_to(new: _NewName, old: re.Match[str]) -> str:
    """The link in the form that it had, if that can name the section."""
    shown = new.number or new.title
    if old["name"]:
        number = number_in_name(name_of(old["name"])) or "(?!)"
        said = re.fullmatch(rf"(?i)\[((?:.*\bto )?){number}\]", old["words"])
        return f"{f'[{said[1]}{shown}]' if said else old['words']}(#{new.name})"
    if old["number"]:
        return f"[{shown}]" if new.number else f"[{shown}](#{new.name})"
    start, end = (at - old.start() for at in old.span("target"))
    phrase = f"{old[0][:start]}{shown}{old[0][end:]}"
    return phrase if new.number else f"[{phrase}](#{new.name})"
