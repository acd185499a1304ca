"""Tells the numbers that start sections from page numbers, lists and the ends of wrapped links.

Every line that starts with a number is scored on how like a heading it is. The headings are the
rising run of them with the highest score.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from rules.engine.adventures.numbered.pages import PAGE_NUMBER
from rules.engine.adventures.parsing.links import LINKS

HIGHEST = 9999
_HEADING = re.compile(
    r"(?P<before>(?:\\#+ ?)?(?:\\[*_]|[-–—=(\[\\] ?){0,4}(?:(?:section|paragraph|§) ?)?)"
    r"(?P<number>[0-9]{1,4})"
    r"(?P<after>[.:)]?(?:\\[*_\]]){0,3}[.:)\]]?(?: ?[-–—=]+)?)(?: (?P<rest>.+))?",
    re.IGNORECASE,
)
_CUT_LINK = re.compile(
    r"(?i)\b(?:(?:turn|go|return|turning|going|back) to(?: section| paragraph| page)?)\Z"
)
_END_OF_LINK = re.compile(r"[0-9]+(?:[.,;)]| [a-z]|\Z)")
_STARTS_SENTENCE = re.compile(r"[^a-z0-9,;.)]")
_ENDS_SENTENCE = re.compile(r"[^a-z,;–—-]\Z")

LINKED, USUAL_STYLE, FOLLOWS_DIRECTLY = 4, 3, 1
IN_MID_SENTENCE, IN_A_LIST, AFTER_A_LINK = -3, -4, 1


@dataclass
class Numbered:
    """A line that starts with a number."""

    index: int
    number: int
    style: str
    rest: str
    is_alone: bool
    """Whether the line could be a page's number."""
    score: float = 0
    is_in_list: bool = False


@dataclass
class Headings:
    sections: list[Numbered]
    page_numbers: list[Numbered]
    doubts: list[int]
    """The sections that another line could have started just as well."""
    unused: list[int]
    """The numbers of lines that look like headings, but are repeated or out of order."""
    restarts: bool = False
    """Whether there is a second run of sections from 1."""


def find_headings(lines: list[str]) -> Headings:
    found = list(_numbered_lines(lines))
    found = _without_ends_of_links(found, lines)
    linked = _linked_numbers(lines, found)
    _score(found, lines, linked)
    sections = _best_rising_run([each for each in found if each.score > 0])
    taken = {each.index for each in sections}
    pages = _page_numbers([each for each in found if each.is_alone and each.index not in taken])
    doubts = _settle_with_pages(sections, pages, linked)
    on_pages = {each.index for each in pages}
    sections = [each for each in sections if each.index not in on_pages]
    sections += _out_of_order(found, sections, on_pages, linked)
    used, styles = on_pages | set(map(_index, sections)), {each.style for each in sections}
    likely = (each for each in found if each.style in styles and each.score >= USUAL_STYLE)
    unused = sorted(
        {each.number for each in likely if each.index not in used and not each.is_in_list}
    )
    sections, pages = sorted(sections, key=_index), sorted(pages, key=_index)
    return Headings(sections, pages, doubts, unused, _restarts(found, sections, lines))


def _restarts(found: list[Numbered], sections: list[Numbered], lines: list[str]) -> bool:
    """Whether a 1 and a 2 with a link between them look like headings outside the chosen run."""
    if len(sections) < 2:
        return False
    first, last = sections[0], sections[-1]
    alike = [each for each in found if each.style == last.style and not each.is_in_list]
    ones = [(one, two) for one, two in pairwise(alike) if (one.number, two.number) == (1, 2)]
    starts = [
        one
        for one, two in ones
        if min(one.score, two.score) >= USUAL_STYLE
        and LINKS.search("\n".join(lines[one.index : two.index]))
        and not first.index < one.index < last.index
    ]
    return len(starts) > 1


def _index(line: Numbered) -> int:
    return line.index


def _numbered_lines(lines: list[str]) -> Iterator[Numbered]:
    for index, line in enumerate(lines):
        page = PAGE_NUMBER.fullmatch(line)
        if found := _HEADING.fullmatch(line):
            style = f"{found['before']}1{found['after']}{' …' if found['rest'] else ''}".lower()
            if not (found["rest"] and found["before"].startswith("- ")):
                yield Numbered(index, int(found["number"]), style, found["rest"] or "", bool(page))
        elif page:
            yield Numbered(index, int(page[1]), "", "", True)


def _neighbour(lines: list[str], index: int, step: int) -> str:
    """The nearest line above or below that has words."""
    near = (index + step * distance for distance in range(1, 8))
    texts = (lines[at] for at in near if 0 <= at < len(lines))
    return next((text for text in texts if text and not PAGE_NUMBER.fullmatch(text)), "")


def _without_ends_of_links(found: list[Numbered], lines: list[str]) -> list[Numbered]:
    """Leave out each number that ends a “turn to”. A page's number may come between the two."""
    kept: list[Numbered] = []
    cutting_in = -1
    for line in found:
        near = range(max(0, line.index - 8), line.index)
        above = " ".join(lines[at] for at in near if lines[at] and at != cutting_in)
        below = next(filter(None, lines[line.index + 1 : line.index + 5]), "")
        if not _CUT_LINK.search(above[-40:]):
            kept.append(line)
        elif line.is_alone and lines[line.index - 1] and _is_heading_below(lines, line.index):
            continue
        elif line.is_alone and (_END_OF_LINK.match(below) or line.style != "1"):
            line.style, cutting_in = "", line.index
            kept.append(line)
        elif line.is_alone and not lines[line.index - 1] and cutting_in not in near:
            kept.append(line)  # It stands apart, so the words above were no link.
    return kept


def _is_heading_below(lines: list[str], index: int) -> bool:
    """Whether a gap and a bare number follow, and then a new sentence."""
    gap, *later = lines[index + 1 : index + 5] or [""]
    number, words, *_ = [*filter(None, later), "", ""]
    return not gap and number.isdecimal() and words[:1].isupper()


def _linked_numbers(lines: list[str], found: list[Numbered]) -> set[int]:
    alone = {each.index for each in found if each.is_alone}
    text = "\n".join(line for index, line in enumerate(lines) if index not in alone)
    typed = (link["name"] or link["number"] or link["target"] for link in LINKS.finditer(text))
    return {1} | {int(each) for each in typed if each and each.isdecimal()}


def _score(found: list[Numbered], lines: list[str], linked: set[int]) -> None:
    # A style gets a vote for each number that is linked to, and for each that follows a link.
    reasons = {(each.style, each.number, "linked") for each in found if each.number in linked}
    after_links = (each for each in found if LINKS.search(_neighbour(lines, each.index, -1)))
    reasons |= {(each.style, each.number, "follows") for each in after_links}
    votes, in_lists = (
        Counter(style for style, *_ in sorted(reasons) if style),
        _in_lists(found, lines),
    )
    # Where a bare number and another style are as good, the bare ones are the pages'.
    usual = max(votes, key=lambda style: (votes[style], style != "1"), default="")
    for line in (each for each in found if each.style):
        above, below = _neighbour(lines, line.index, -1), _neighbour(lines, line.index, 1)
        opening, line.is_in_list = line.rest or below, line.index in in_lists
        is_cut = not _ENDS_SENTENCE.search(above) and bool(above) and line.number != 1
        line.score = (
            LINKED * (line.number in linked)
            + (USUAL_STYLE if line.style == usual else -USUAL_STYLE / 3)
            + IN_MID_SENTENCE * is_cut / 2
            + IN_A_LIST * line.is_in_list
            + IN_MID_SENTENCE * (not _STARTS_SENTENCE.match(opening)) * (2 if line.rest else 1.1)
            + AFTER_A_LINK * bool(LINKS.search(above)) * (line.style == usual)
        )


def _in_lists(found: list[Numbered], lines: list[str]) -> set[int]:
    """The lines that count up from 1 below a colon, for as long as they keep the same spacing."""
    indexes: set[int] = set()
    gap = 0
    for before, line in pairwise([Numbered(-1, 0, "", "", False), *found]):
        if line.rest and line.number == 1 and _neighbour(lines, line.index, -1).endswith(":"):
            indexes.add(line.index)
        elif line.rest and before.index in indexes and line.number == before.number + 1:
            gap = line.index - before.index if line.number == 2 else gap
            indexes |= {line.index} if line.index - before.index <= gap <= 2 else set()
    return indexes


def _best_rising_run(found: list[Numbered]) -> list[Numbered]:
    """The run with the highest sum. A Fenwick tree holds the best one that ends below a number."""
    tree = [(0.0, -1)] * (HIGHEST + 2)
    totals: list[float] = []
    previous: list[int] = []
    for place, line in enumerate(found):
        best, at = (0.0, -1), line.number
        while at:
            best, at = max(best, tree[at]), at & (at - 1)
        if place and found[place - 1].number == line.number - 1:
            best = max(best, (totals[-1] + FOLLOWS_DIRECTLY, place - 1))
        totals.append(best[0] + line.score)
        previous.append(best[1])
        at = line.number + 1
        while at < len(tree):
            tree[at], at = max(tree[at], (totals[-1], place)), at + (at & -at)
    run, place = [], max(range(len(found)), key=lambda each: (totals[each], each), default=-1)
    while place >= 0:
        run.append(found[place])
        place = previous[place]
    return run[::-1]


def _page_numbers(alone: list[Numbered]) -> list[Numbered]:
    """Of the numbers that stand alone and start no section, those that rise as pages do."""
    run = _best_rising_run([Numbered(each.index, each.number, "", "", True, 1) for each in alone])
    steps = [a for a, b in pairwise(run) if b.index - a.index > 2 and b.number - a.number < 4]
    in_run = {each.index for each in run}
    return [each for each in alone if each.index in in_run] if len(steps) >= len(run) / 2 else []


def _settle_with_pages(
    sections: list[Numbered], pages: list[Numbered], linked: set[int]
) -> list[int]:
    """Go by the even spacing of the pages, wherever a heading could be a page's number.

    Returns the sections for which that does not settle it.
    """
    steps = [(b.index - a.index) / (b.number - a.number) for a, b in pairwise(pages)]
    length, by_number = median(steps or [0]), {each.number: each for each in pages}

    def miss(line: Numbered) -> float:
        """How many lines it is from where the page of its number should end."""
        near = (by_number.get(line.number + step) for step in (-1, 1, -2, 2))
        misses = (abs(p.index + (line.number - p.number) * length - line.index) for p in near if p)
        return min(misses, default=float("inf"))

    doubts = []
    bounds = [-1, *map(_index, sections), float("inf")]
    for place, line in enumerate(sections):
        page = by_number.get(line.number)
        if not line.is_alone:
            continue
        if page is None:
            before = by_number.get(line.number - 1)
            ends_short_page = before and 0 < line.index - before.index <= length
            if line.number not in linked and (ends_short_page or miss(line) <= length / 4):
                by_number[line.number] = line
        elif bounds[place] < page.index < bounds[place + 2] and page.style == line.style:
            if miss(line) < miss(page) and page.score > line.score - 2:
                sections[place], by_number[line.number] = page, line
            elif miss(line) == miss(page) and page.score >= line.score:
                doubts.append(line.number)
    pages[:] = by_number.values()
    return doubts


def _out_of_order(
    found: list[Numbered], sections: list[Numbered], on_pages: set[int], linked: set[int]
) -> list[Numbered]:
    """The one line that can start a section that is linked to and would otherwise be missing."""
    missing, rivals = (
        linked - {each.number for each in sections},
        defaultdict[int, list[Numbered]](list),
    )
    for line in found:
        if line.number in missing and line.score >= LINKED + USUAL_STYLE:
            rivals[line.number] += [] if line.index in on_pages else [line]
    return [lines[0] for lines in rivals.values() if len(lines) == 1]
