"""Writes a numbered book as Markdown, and says what was taken out of it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.numbered.document import Document
from rules.engine.adventures.numbered.headings import Numbered, find_headings
from rules.engine.adventures.numbered.pages import Pages, without_page_marks
from rules.engine.adventures.parsing.links import LINKS
from rules.engine.adventures.parsing.source import require_within_limits
from rules.engine.words import counted, shortened, some_of

NO_SECTIONS = (
    "There is no section. Start each with a heading such as “## 1”, or with its number: "
    "“12”, “12.” or “Section 12”."
)
LONGEST_TITLE = 100
FULL_LINE = 0.7
"""A line that is at least this share of the usual width was wrapped, and its paragraph goes on."""
WIDEST_WRAPPED = 140
_ENDS_PARAGRAPH = re.compile(r"(?:[.!?:”\"’)\]]|[A-Z]{2}|[A-Za-z:] [0-9]+)\Z")


def as_adventure(document: Document) -> tuple[str, list[str]]:
    """The text, and what its author should be told about it."""
    pages = without_page_marks(document.pages)
    require_within_limits("\n".join(pages.lines), "\n")
    headings = find_headings(pages.lines)
    if len(headings.sections) < len(pages.page_numbers) / 4 and len(headings.sections) < 3:
        # With one section to a page, the numbers that kept step with the pages were the headings.
        pages = Pages([line for page in document.pages for line in page])
        headings = find_headings(pages.lines)
        if not LINKS.search("\n".join(pages.lines)):
            raise AdventureError(NO_SECTIONS)
    if len(headings.sections) < 2:
        raise AdventureError(NO_SECTIONS)
    if headings.restarts:
        raise AdventureError(
            "The sections start again from 1, so a link could mean either part. "
            "Split the file, and add each part by itself."
        )
    opening, *texts = _texts(pages.lines, headings.sections, headings.page_numbers)
    lengths = sorted(map(len, filter(None, pages.lines)))
    width = lengths[len(lengths) * 9 // 10]
    title, opening = _take_title(opening, document.title or next(iter(pages.running_heads), ""))
    parts = [f"# {title}", _paragraphs(list(map(_no_setting, opening)), width)]
    for heading, text in zip(headings.sections, texts, strict=True):
        parts.append(f"## {heading.number}\n{_paragraphs(text, width)}")
    page_numbers = sorted([*pages.page_numbers, *(each.number for each in headings.page_numbers)])
    numbers = {each.number for each in headings.sections}
    reports = {
        f"Taken for {counted(len(page_numbers), 'page number')} and left out": _runs(page_numbers),
        "Taken for running heads and left out": [f"“{each}”" for each in pages.running_heads],
        "Numbers that no section has": _runs(sorted(set(range(1, max(numbers))) - numbers)),
        "Left in the section above, as headings that repeat or are out of order": _runs(
            headings.unused
        ),
        "Check where these begin, since a page has the same number": _runs(headings.doubts),
    }
    notes = [f"{what}: {some_of(which)}." for what, which in reports.items() if which]
    whole = "\n\n".join(filter(None, parts)) + "\n"
    if not LINKS.search(whole):
        notes.insert(0, "No “turn to” was found, so this may be no gamebook.")
    return whole, [*document.notes, *notes]


def _texts(
    lines: list[str], sections: list[Numbered], page_numbers: list[Numbered]
) -> Iterator[list[str]]:
    """The lines above the first section, and then those of each."""
    left_out = {each.index for each in page_numbers}
    rests = {each.index: each.rest for each in sections}
    for start, end in pairwise([-1, *rests, len(lines)]):
        own = (lines[index] for index in range(start + 1, end) if index not in left_out)
        yield [rests.get(start, ""), *own]


def _take_title(opening: list[str], given: str) -> tuple[str, list[str]]:
    """The first line, if it is short and no sentence; or else the title that the file gives."""
    place = next((at for at, line in enumerate(opening) if line and line[:2] != "!["), None)
    first = "" if place is None else re.sub(r"\A(?:\\?#)+ ?", "", opening[place])
    words = re.sub(r"\\(.)|<!--", r"\1", first).strip("*_= ")
    if place is None or len(words) > LONGEST_TITLE or words.endswith((".", ",")) or not words:
        return shortened(re.sub(r"\\|<!--", "", given), LONGEST_TITLE) or "A gamebook", opening
    return words.replace("<!--", ""), [*opening[:place], *opening[place + 1 :]]


def _no_setting(line: str) -> str:
    """A line of the introduction, so that “Combat: roll two dice” is not taken for a setting."""
    return (
        line
        if line.lower().startswith(("author:", "@"))
        else re.sub("[:=]", r"\\\g<0>", line, count=1)
    )


def _paragraphs(lines: list[str], width: int) -> str:
    """The lines with a gap after each paragraph, and none where a page cut into a sentence."""
    done: list[str] = []
    has_gap = False
    for line in lines:
        if not line:
            has_gap = True
            continue
        if done and _starts_paragraph(done[-1], line, width, has_gap=has_gap):
            done.append("")
        # A wrapped line that starts with a number would otherwise begin a list.
        is_wrapped = bool(done and done[-1]) and not _ENDS_PARAGRAPH.search(done[-1])
        done.append(re.sub(r"\A([0-9]+)([.)])", r"\1\\\2", line) if is_wrapped else line)
        has_gap = False
    return "\n".join(done)


def _starts_paragraph(above: str, line: str, width: int, *, has_gap: bool) -> bool:
    is_ended = bool(_ENDS_PARAGRAPH.search(above))
    if has_gap:
        return is_ended or not (line[0].islower() or (line[0].isdigit() and above[-1].islower()))
    if above.startswith("@") or line.startswith("@"):
        return False
    return is_ended and (width > WIDEST_WRAPPED or len(above) < FULL_LINE * width)


def _runs(numbers: list[int]) -> list[str]:
    """Rising numbers, with each unbroken run of them as a range."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return [str(low) if low == high else f"{low}–{high}" for low, high in runs]
