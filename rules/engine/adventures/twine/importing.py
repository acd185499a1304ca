"""Makes an adventure's text of a Twine story. None of the story's code is run."""

import re
from itertools import count

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.parsing.section_names import name_of
from rules.engine.adventures.parsing.source import require_within_limits
from rules.engine.adventures.twine import exporting
from rules.engine.adventures.twine.markup import Converter, as_comment
from rules.engine.adventures.twine.story import Passage, Story
from rules.engine.words import NAME_LENGTH, some_of

_CODE_TAGS = {"script", "stylesheet"}
_ASIDE_TAGS = {"annotation", "footer", "header", "init", "startup", "widget", "Twine.image"}
_ASIDE_TAGS |= {f"debug-{tag}" for tag in ("footer", "header", "startup")}
_ASIDE_NAME = re.compile(
    r"Story(Author|Banner|Caption|DisplayTitle|Includes|Init|Interface|Menu|Settings|Share"
    r"|Subtitle|Title)|Passage(Done|Footer|Header|Ready)"
)
_MARKS = "(<[]\n"


def as_adventure(story: Story) -> tuple[str, list[str]]:
    """The text, and what its author should be told about it."""
    if any(exporting.OPENING_TAG in passage.tags for passage in story.passages):
        return exporting.restored_text(story), story.notes
    code = [each for each in story.passages if each.tags & _CODE_TAGS]
    prose = [each for each in story.passages if not each.tags & _CODE_TAGS]
    require_within_limits("".join(each.text for each in prose), _MARKS)
    asides, sections = [p for p in prose if _is_aside(p)], [p for p in prose if not _is_aside(p)]
    if not sections:
        raise AdventureError("The Twine story has no passage to read.")
    names = _Names(sections)
    converter = Converter(story.story_format, names.find)
    parts = [_opening(story, sections, names), *(as_comment(f"{p.name}\n{p.text}") for p in asides)]
    for passage, name in zip(sections, names.in_order, strict=True):
        parts.append(f"## {_heading(passage.name, name)}\n{converter.convert(passage.text)}")
    reports = {
        "Left out, as code": [each.name for each in code if each.text.strip()],
        "Kept as comments above the first section": [each.name for each in asides],
        "Kept as comments, so that the text of every branch shows": [
            f"{kind} ×{times}" for kind, times in converter.kept.most_common()
        ],
    }
    notes = [f"{what}: {some_of(which)}." for what, which in reports.items() if which]
    return "\n\n".join(parts) + "\n", [*story.notes, *notes]


def _is_aside(passage: Passage) -> bool:
    return bool(passage.tags & _ASIDE_TAGS or _ASIDE_NAME.fullmatch(passage.name))


def _opening(story: Story, sections: list[Passage], names: "_Names") -> str:
    known = [passage.name for passage in sections]
    start = story.start or next((name for name in known if name.lower() == "start"), known[0])
    title = _plain(story.title) or "A Twine story"
    return f"# {title}\nmoney: 0\nstart: {names.find(start)}"


def _plain(text: str) -> str:
    return " ".join(re.sub(r"<!--|[{}]", " ", text).split()).strip("# ")


def _heading(title: str, name: str) -> str:
    title = _plain(title)
    return title if title and name_of(title) == name else f"{title} {{#{name}}}".strip()


class _Names:
    """Twine tells “Yes” from “yes?”, so each passage gets a section name of its own."""

    def __init__(self, passages: list[Passage]) -> None:
        self._by_passage: dict[str, str] = {}
        self._next: dict[str, count[int]] = {}
        self._taken: set[str] = set()
        self.in_order = [self._add(passage.name) for passage in passages]

    def find(self, target: str) -> str:
        return self._by_passage.get(target.strip()) or _usual_name(target)

    def _add(self, passage: str) -> str:
        name = usual = _usual_name(passage)
        while name in self._taken:
            name = f"{usual}-{next(self._next.setdefault(usual, count(2)))}"
        self._taken.add(name)
        self._by_passage.setdefault(passage.strip(), name)
        return name


def _usual_name(passage: str) -> str:
    return name_of(name_of(passage)[: NAME_LENGTH - 6]) or "passage"
