"""Writes an adventure as a Twine story from which its text can be restored.

Each passage keeps its section's heading and directives. Only the links are written in Twine's way.
"""

import re

from rules.engine.adventures.book import Book
from rules.engine.adventures.parsing.links import LINKS
from rules.engine.adventures.parsing.section_names import SectionNames, name_of
from rules.engine.adventures.twine.markup import LINK, split_link
from rules.engine.adventures.twine.story import Passage, Story, as_twee

OPENING_TAG = "haven-opening"
"""Marks the passage with the title and the settings, and so a story that Haven wrote."""
_APART = "[<!---->"
"""Stands for the first of two brackets that are no link of Twine's."""


def twee_of(source: str, book: Book) -> str:
    lines, names = re.split(r"\r\n?|\n", source), SectionNames(book.sections)
    starts = [0, *(section.line - 1 for section in book.sections.values())]
    opening, *texts = (
        _with_twine_links("\n".join(lines[start:end]).rstrip(), names)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    )
    passages = [Passage(name, text=text) for name, text in zip(book.sections, texts, strict=True)]
    passages.insert(0, Passage("Title and settings", frozenset([OPENING_TAG]), opening))
    ifid = str(book.head.uuid).upper()
    return as_twee(Story(book.head.title, book.head.start, passages=passages), ifid)


def restored_text(story: Story) -> str:
    """The adventure in a story that Haven wrote, with any passages that were added in Twine."""
    passages = [each for each in story.passages if not each.tags & {"script", "stylesheet"}]
    parts = []
    for passage in sorted(passages, key=lambda each: OPENING_TAG not in each.tags):
        text = re.sub(LINK, _as_markdown, passage.text).replace(_APART, "[")
        has_heading = OPENING_TAG in passage.tags or re.match(r"(?s)(<!--.*?-->| )*+##", text)
        parts.append(text if has_heading else f"## {passage.name}\n{text}")
    return "\n\n".join(parts) + "\n"


def _with_twine_links(text: str, names: SectionNames) -> str:
    def rewritten(found: re.Match[str]) -> str:
        typed = found["name"] or found["number"] or found["target"]
        if not typed:
            return found[0]
        target = names.find(typed) or name_of(typed)
        if found["name"]:
            return f"[[{found['words'][1:-1]}->{target}]]"
        return (
            f"[[{typed}]]" if found[0] == f"[{target}]" else f"[[{found[0].strip('[]')}|{target}]]"
        )

    return LINKS.sub(rewritten, re.sub(r"\[(?=\[)", _APART, text))


def _as_markdown(found: re.Match[str]) -> str:
    inside = found["link"]
    words, target = split_link(inside)
    if inside.isdecimal():
        return f"[{inside}]"
    phrase = LINKS.fullmatch(words) if "->" not in inside else None
    if phrase and phrase["target"] in re.findall("[0-9]+", target):
        return words
    return f"[{'' if inside.startswith('->') else words}](#{name_of(target)})"
