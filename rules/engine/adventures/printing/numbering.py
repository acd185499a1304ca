"""Gives each section its number in a booklet, and each answer a number to turn to."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from unicodedata import normalize

from rules.engine.adventures import steps
from rules.engine.adventures.book import AdventureError, Book, Section
from rules.engine.adventures.parsing.section_names import SectionNames, number_in_name
from rules.engine.adventures.playing import answer_words

APART = 5
"""Linked sections are at least this far apart, where the book is long enough for that."""
TRIES_FOR_EACH = 40


@dataclass
class Numbering:
    numbers: dict[str, int] = field(default_factory=dict)
    added: dict[str, int] = field(default_factory=dict)
    """By the section that asks, what the reader adds to an answer to get a number that is free."""
    signposts: dict[int, str] = field(default_factory=dict)
    """Numbers that an answer comes to, where its section has another. They only lead there."""
    asked_in: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By the number that a right answer comes to, the sections that ask for it."""


def value_of(answer: str) -> int:
    """A number as it is; and words as the sum of their letters, with A as 1, and their digits."""
    words = " ".join(answer_words(answer))
    if words.isdecimal() and len(words) < 10:
        return int(words)
    bare = re.sub(r"(?i)\A(?:an?|the) ", "", answer.strip())
    marks = re.findall("[a-z0-9]", normalize("NFKD", bare).lower())
    return sum(int(mark) if mark.isdigit() else ord(mark) - ord("a") + 1 for mark in marks)


def number_sections(book: Book, seed: str | None, fixed: Collection[str] = ()) -> Numbering:
    """Without a seed the sections stay in order, and a book that has numbers keeps them."""
    names, numbering = SectionNames(book.sections), Numbering()
    numbers = ((name, number_in_name(name)) for name in book.sections)
    own = {name: int(n) for name, n in numbers if _is_number(n) and names.find(n) == name}
    linked = {name for section in book.sections.values() for name in section.links}
    if seed is not None or own.get(book.head.start) != 1:
        # Only a puzzle in the prose can lead to a section that has no link, so its number counts.
        own = {
            name: n for name, n in own.items() if (name in fixed or name not in linked) and n > 1
        }
    numbering.numbers = own | {book.head.start: 1}
    for section in book.sections.values():
        _place_answers(section, book, numbering)
    loose = [name for name in book.sections if name not in numbering.numbers]
    if seed is not None:
        Random(seed).shuffle(loose)
    # A link to a missing section must not come to mean another.
    missing = (int(name) for name in linked - book.sections.keys() if _is_number(name))
    taken = {*numbering.numbers.values(), *numbering.signposts, *missing}
    numbering.numbers |= zip(loose, (n for n in count(1) if n not in taken), strict=False)
    if seed is not None:
        _move_apart(book, numbering.numbers, loose, Random(seed))
    return numbering


def _is_number(name: str) -> bool:
    return name.isascii() and name.isdecimal() and len(name) < 10 and name != "0"


def _place_answers(section: Section, book: Book, numbering: Numbering) -> None:
    targets: dict[int, str] = {}
    for step in section.steps:
        if not (isinstance(step, steps.Answer) and step.target in book.sections):
            continue
        if not (value_of(step.words) or step.words.isdecimal()):
            raise AdventureError(
                f"Line {step.line}: On paper, an answer needs letters from A to Z, or digits."
            )
        if targets.setdefault(value_of(step.words), step.target) != step.target:
            raise AdventureError(
                f"Line {step.line}: On paper, this answer and another add up to the same number. "
                "Change one of them."
            )
    if not targets:
        return
    holders = {number: name for name, number in numbering.numbers.items()} | numbering.signposts
    added = next(
        more
        for more in count()
        if all(n + more and holders.get(n + more, name) == name for n, name in targets.items())
    )
    numbering.added[section.name] = added
    for value, name in targets.items():
        if numbering.numbers.setdefault(name, value + added) != value + added:
            numbering.signposts[value + added] = name
        numbering.asked_in[value + added].append(section.name)


def _move_apart(book: Book, numbers: dict[str, int], loose: list[str], random: Random) -> None:
    """Swap each section that is near one that it is linked with, where a swap does better."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for name, other in _links(book):
        neighbours[name].append(other)
        neighbours[other].append(name)

    def crowding(name: str) -> int:
        gaps = (abs(numbers[name] - numbers[other]) for other in neighbours[name])
        return sum(4 ** (APART - gap) for gap in gaps if gap < APART)

    for _ in range(TRIES_FOR_EACH):
        for name in (each for each in loose if crowding(each)):
            other = random.choice(loose)
            before = crowding(name) + crowding(other)
            numbers[name], numbers[other] = numbers[other], numbers[name]
            if crowding(name) + crowding(other) > before:
                numbers[name], numbers[other] = numbers[other], numbers[name]


def _links(book: Book) -> Iterator[tuple[str, str]]:
    for name, section in book.sections.items():
        yield from ((name, to) for to in section.links if to != name and to in book.sections)
