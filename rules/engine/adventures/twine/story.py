"""A Twine story, and the two kinds of file that hold one: Twee 3 and Twine 2 HTML."""

import json
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import islice
from typing import Any

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.parsing.source import MAX_SECTIONS

MAX_PASSAGES = MAX_SECTIONS + 100
_HEADER = re.compile(r"^::(.*)\n?", re.MULTILINE)
_HEADER_PARTS = re.compile(r"((?:\\.|[^\[{\\])*+)(?:\[((?:\\.|[^\]\\])*+)\])?")
_OPENS_AS_TWEE = re.compile(r"^(?:(::)(?=[^:\n])|#)", re.MULTILINE)
_OPENS_AS_HTML = re.compile(
    r"\s*(?:<!--.{0,2000}?-->\s*)?"
    r"<(?:!doctype|\?xml|html|head|meta|title|body|div|h[1-3]|p|center|table|font|main|section|style|"
    r"tw-storydata)\b",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Passage:
    name: str
    tags: frozenset[str] = frozenset()
    text: str = ""


@dataclass
class Story:
    title: str = ""
    start: str = ""
    story_format: str = ""
    """Such as Harlowe or SugarCube, which decides how macros are written."""
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_story(text: str) -> Story | None:
    """The story in a file's text, or None if it is neither kind of Twine file."""
    text = re.sub(r"\r\n?", "\n", text)
    if is_html(text):
        return _read_html(text)
    opening = _OPENS_AS_TWEE.search(text)
    return _read_twee(text) if opening and opening[1] else None


def is_html(text: str) -> bool:
    return bool(_OPENS_AS_HTML.match(text))


def as_twee(story: Story, ifid: str) -> str:
    data = {"ifid": ifid, "format": "Harlowe", "format-version": "3.3.9", "start": story.start}
    passages = [
        Passage("StoryTitle", text=story.title),
        Passage("StoryData", text=json.dumps(data, indent=2)),
        *story.passages,
    ]
    return "\n".join(
        f":: {each.name}{''.join(f' [{tag}]' for tag in each.tags)}\n{_escaped(each.text)}\n"
        for each in passages
    )


def _escaped(text: str) -> str:
    return re.sub(r"(?m)^(?=\\*::)", r"\\", text)


def _unescaped(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name).strip()


def _require_room(count: int) -> None:
    if count > MAX_PASSAGES:
        raise AdventureError(f"An adventure has at most {MAX_SECTIONS:,} sections.")


def _read_twee(text: str) -> Story:
    _require_room(len(list(islice(_HEADER.finditer(text), MAX_PASSAGES + 1))))
    story, (before, *pieces) = Story(), _HEADER.split(text)
    if before.strip():
        story.passages.append(Passage("Above the first passage", frozenset(["annotation"]), before))
    for header, content in zip(pieces[::2], pieces[1::2], strict=True):
        name, tags = _HEADER_PARTS.findall(header)[0]
        name, content = _unescaped(name), re.sub(r"(?m)^\\(?=\\*::)", "", content).rstrip()
        if name == "StoryTitle":
            story.title = content
        elif name == "StoryData":
            data = _read_data(content)
            story.start, story.story_format = (str(data.get(k, "")) for k in ("start", "format"))
            if not data:
                story.notes.append("StoryData cannot be read, so the start may be wrong.")
        else:
            story.passages.append(Passage(name, frozenset(_unescaped(tags).split()), content))
    return story


def _read_data(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _read_html(text: str) -> Story | None:
    reader = _StoryElement()
    reader.feed(text if "<tw-storydata" in text else "")
    if not reader.stories:
        return None
    if reader.stories > 1:
        raise AdventureError(f"This is an archive of {reader.stories} stories. Export just one.")
    if not reader.is_closed:
        raise AdventureError("The Twine story is cut off. Export it again.")
    return reader.story


class _StoryElement(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.story, self.stories, self.is_closed, self._start = Story(), 0, False, ""
        self._open: Passage | None = None
        self._pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named, story = {name: value or "" for name, value in attrs}, self.story
        if tag == "tw-storydata":
            self.stories, self._start = self.stories + 1, named.get("startnode", "")
            story.title, story.story_format = named.get("name", ""), named.get("format", "")
        elif tag == "tw-passagedata":
            self._open = Passage(named.get("name", ""), frozenset(named.get("tags", "").split()))
            story.start = self._open.name if named.get("pid") == self._start else story.start
        elif named.get("type") == "text/twine-javascript":
            self._open = Passage("Story JavaScript", frozenset(["script"]))
        elif named.get("type") == "text/twine-css":
            self._open = Passage("Story Stylesheet", frozenset(["stylesheet"]))

    def handle_data(self, data: str) -> None:
        if self._open:
            self._pieces.append(data)

    def handle_endtag(self, tag: str) -> None:
        self.is_closed |= tag == "tw-storydata"
        if self._open and tag in ("tw-passagedata", "script", "style"):
            self._open.text = "".join(self._pieces).rstrip()
            self.story.passages.append(self._open)
            self._open, self._pieces = None, []
            _require_room(len(self.story.passages))
