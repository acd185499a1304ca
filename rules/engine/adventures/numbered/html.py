"""Takes the text of a web page, a paragraph to a line. Nothing in it is run or fetched."""

import re
from html.parser import HTMLParser
from urllib.parse import quote, unquote

from rules.engine.adventures.numbered.document import Document, escaped
from rules.engine.adventures.parsing.source import require_within_limits

_BLOCKS = re.compile(
    r"address|article|aside|blockquote|center|d[dlt]|div|fig\w+|footer|h[1-6r]|header|li|main|nav"
    r"|[ou]l|p|pre|section|table|tr"
)
_UNSHOWN = ("script", "style", "template", "title")
_TO_SECTION = re.compile(
    r"(?:\A|[#/])(?:s|p|para|paragraph|page|sect?|section|ref)?[-_]?0*([0-9]{1,4})(?:\.x?html?)?\Z",
    re.IGNORECASE,
)


def from_html(text: str) -> Document:
    require_within_limits("<" * text.count("<"), "<")
    reader = _PageReader()
    reader.feed(text)
    reader.close()
    reader.end_line()
    return Document([reader.lines], " ".join(reader.title.split()))


class _PageReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.title = self._unshown = self._marker = ""
        self._done: list[str] = []
        """The Markdown of the line so far, up to `_words`, which are not yet escaped."""
        self._words: list[str] = []
        self._link: tuple[int, str] | None = None
        """Where among the words an open link begins, and its section."""
        self._is_preformatted = self._is_ordered = False
        self._number = self._items = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = {name: value or "" for name, value in attrs}
        self._at_edge_of(tag)
        self._is_preformatted |= tag == "pre"
        if tag in _UNSHOWN:
            self._unshown = tag
        elif tag in ("ol", "ul", "li"):
            self._open_in_list(tag, named.get("start") or named.get("value", ""))
        elif tag == "br":
            self.end_line()
        elif tag == "a" and (target := _TO_SECTION.search(named.get("href", ""))):
            self._link = None if "//" in named["href"] else (len(self._words), target[1])
        elif tag == "img" and (source := named.get("src")):
            alt = re.sub(r"[\[\]\\\s]+", " ", named.get("alt", "")).strip()
            path = "embedded-picture" if source.startswith("data:") else quote(unquote(source))
            self._add(f"![{alt}]({path})")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self._link:
            self._close_link(*self._link)
        self._unshown = "" if tag == self._unshown else self._unshown
        self._is_preformatted &= tag != "pre"
        self._at_edge_of(tag)

    def handle_data(self, data: str) -> None:
        if self._unshown:
            self.title += data if self._unshown == "title" else ""
            return
        first, *rest = data.split("\n") if self._is_preformatted else [data]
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
        """Word ends a numbered list at any other paragraph, so lists of one item count on."""
        if tag != "li":
            self._is_ordered = tag == "ol"
        if tag == "ol":
            self._number, self._items = self._number if self._items == 1 else 0, 0
        if given.isdecimal():
            self._number = int(given[:6]) - 1
        if tag == "li" and self._is_ordered:
            self._number, self._items = self._number + 1, self._items + 1
        if tag == "li":
            self._marker = f"{self._number}. " if self._is_ordered else "- "

    def _close_link(self, start: int, target: str) -> None:
        words, before = "".join(self._words[start:]), "".join(self._words[:start])
        shown = re.search(r"([0-9]+)\W*\Z", words)
        # A heading may link to itself, and a footnote's mark is no choice.
        if not words.strip() or (shown and not (self._done or before.strip())):
            self._link = None
            return
        del self._words[start:]
        lead, tail = " " * words[0].isspace(), " " * words[-1].isspace()
        self._add(f"{lead}[{escaped(re.sub(r'[][]', '', words).strip())}](#{target}){tail}")

    def _add(self, markdown: str) -> None:
        words = "".join(self._words)
        self._done += [escaped(words if self._done else words.lstrip()), markdown]
        self._words, self._link = [], None
