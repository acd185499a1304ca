"""Takes the text of a web page, a paragraph to a line. Nothing in it is run or fetched."""

import re
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import quote, unquote

from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.numbered.document import Document, escaped
from rules.engine.adventures.parsing.source import require_within_limits

_BLOCKS = re.compile(
    r"address|article|aside|blockquote|center|d[dlt]|div|fig\w+|footer|h[1-6r]|header|li|main|nav"
    r"|[ou]l|p|pre|section|table|tr"
)
_END = "end-of-the-page"
_UNSHOWN = ("script", "style", "template", "title")
_TO_SECTION = re.compile(
    r"(?:\A|[#/])(?:s|p|para|paragraph|page|sect?|section|ref)?[-_]?0*([0-9]{1,4})(?:\.x?html?)?\Z",
    re.IGNORECASE,
)


_LINK = re.compile(r"\[((?:\\.|[^\[\]\\])*)\]\(\0([0-9]+)\)")
_NUMBER = re.compile(r"(?i)\W*(?:(?:section|paragraph) )?([0-9]{1,4})\b")


def from_html(text: str) -> Document:
    require_within_limits("<" * text.count("<"), "<")
    reader = _PageReader()
    # Not `close`, which reads to the end again for each tag that is left open.
    reader.feed(f"{text}\n<{_END}>")
    if not reader.is_at_end:
        raise AdventureError(
            "The web page is cut off, or has a tag or comment that is never closed."
        )

    reader.end_line()

    def link(found: re.Match[str]) -> str:
        target = reader.target_of(found[1], reader.addresses[int(found[2])])
        return f"[{found[1]}](#{target})" if target else found[1]

    lines = [_LINK.sub(link, line) for line in reader.lines]
    return Document([lines], " ".join(reader.title.split()))


class _PageReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.title = self._unshown = self._marker = ""
        self._done: list[str] = []
        """The Markdown of the line so far, up to `_words`, which are not yet escaped."""
        self._words: list[str] = []
        self._link: tuple[int, str] | None = None
        """Where among the words an open link begins, and its address."""
        self.addresses: list[str] = []
        """A link in `lines` has its place here, until every anchor is known."""
        self._anchors: dict[str, int] = {}
        self._lists: list[int | None] = []
        """The latest number of each list that is open; None for bullets."""
        self.is_at_end = False
        self._open = Counter[str]()

    def target_of(self, words: str, address: str) -> str:
        """The section of a link: the number that it shows, or its anchor's, or its address's."""
        at = self._anchors.get(address.partition("#")[2], len(self.lines))
        anchored = _NUMBER.match(next(filter(None, self.lines[at : at + 3]), ""))
        shown = re.search(r"(?i)(?:\A|\bto |section )\W*([0-9]{1,4})\W*\Z", words[-40:])
        found = shown or anchored or _TO_SECTION.search(address)
        return found[1] if found else ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = {name: value or "" for name, value in attrs}
        self._at_edge_of(tag)
        self._open[tag] += 1
        self.is_at_end = tag == _END
        if anchor := named.get("id") or named.get("name"):
            self._anchors[anchor] = len(self.lines)
        if tag in _UNSHOWN:
            self._unshown = tag
        elif tag in ("ol", "ul", "li"):
            self._open_in_list(tag, named.get("start") or named.get("value", ""))
        elif tag == "br":
            self.end_line()
        elif tag == "sup":
            self._words.append("^")
        elif tag == "a" and self._is_choice(named.get("href", "")):
            self._link = (len(self._words), named["href"])
        elif tag == "img" and (source := named.get("src")):
            alt = re.sub(r"[\[\]\\\s]+", " ", named.get("alt", "")).strip()
            path = "embedded-picture" if source.startswith("data:") else quote(unquote(source))
            self._add(f"![{alt}]({path})")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self._link:
            self._close_link(*self._link)
        elif tag in ("ol", "ul"):
            del self._lists[-1:]
        elif (
            tag in ("b", "strong")
            and len(self._words) < 4
            and "".join(self._words).strip().isdecimal()
        ):
            self._words.append(" ")
        self._unshown = "" if tag == self._unshown else self._unshown
        self._open[tag] = max(0, self._open[tag] - 1)
        self._at_edge_of(tag)

    def handle_data(self, data: str) -> None:
        if self._unshown:
            self.title += data if self._unshown == "title" else ""
            return
        first, *rest = data.split("\n") if self._open["pre"] else [data]
        self._words.append(first)
        for line in rest:
            self.end_line(keeps_empty=True)
            self._words.append(line)

    def end_line(self, *, keeps_empty: bool = False) -> None:
        self._add("")
        line, self._done = " ".join("".join(self._done).split()), []
        if line:
            self.lines.append(self._marker + line)
            self._marker = ""
        elif keeps_empty:
            self.lines.append("")

    def _at_edge_of(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._words.append(" ")
        elif _BLOCKS.fullmatch(tag):
            self.end_line()
            if self.lines and self.lines[-1]:
                self.lines.append("")

    def _open_in_list(self, tag: str, given: str) -> None:
        if tag != "li":
            self._lists.append(0 if tag == "ol" else None)
        number = self._lists[-1] if self._lists else None
        if number is not None:
            number = (int(given[:6]) - 1 if given.isdecimal() else number) + (tag == "li")
            self._lists[-1] = number
        if tag == "li":
            # Only the outermost list can be that of the sections.
            self._marker = "- " if number is None or self._lists[1:] else f"{number}. "

    def _is_choice(self, address: str) -> bool:
        """A heading may link to itself, and a footnote's mark is no choice."""
        is_inside = any(self._open[tag] for tag in ("h1", "h2", "h3", "h4", "h5", "h6", "sup"))
        return bool(address) and not (is_inside or re.search(r"//|:|note", address))

    def _close_link(self, start: int, address: str) -> None:
        words, self._link = "".join(self._words[start:]), None
        if words.strip():
            del self._words[start:]
            lead, tail = " " * words[0].isspace(), " " * words[-1].isspace()
            shown = escaped(re.sub(r"[][]", "", words).strip())
            self._add(f"{lead}[{shown}](\0{len(self.addresses)}){tail}")
            self.addresses.append(address)

    def _add(self, markdown: str) -> None:
        words = "".join(self._words)
        self._done += [escaped(words if self._done else words.lstrip()), markdown]
        self._words, self._link = [], None
