"""A booklet in the shape that `templates/pdf/booklet.typ` lays out."""

from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from characters.services.transfer.printing import blank_sheet
from haven.adventures.services.front_matter import rules_html
from haven.pdf import Document, Illustration
from rules.engine.adventures.printing.booklet import Booklet

Node = str | list[Any]
"""Words; or a tag, one value that it needs, and its children."""
DEEPEST = 8
"""Tags that are nested further become plain words, since typst limits the depth of calls."""
_BLOCK_HOLDERS = ("div", "blockquote", "ul", "ol", "table", "thead", "tbody", "tr")


def booklet_document(booklet: Booklet, pictures: Mapping[str, Illustration]) -> Document:
    """`pictures` are by the address that the text gives them."""
    head = booklet.book.head

    def nodes(html: str) -> list[Node]:
        return nodes_of(html, pictures)

    return {
        "kind": "booklet",
        "name": head.title,
        "author": head.author,
        "game": head.game.label,
        "introduction": nodes(booklet.introduction),
        "is_refereed": head.is_refereed,
        "rules": [] if head.is_refereed else nodes(rules_html(booklet.book)),
        "sheet": blank_sheet(head.game),
        "entries": [(number, title, nodes(html)) for number, title, html in booklet.entries],
    }


def nodes_of(html: str, pictures: Mapping[str, Illustration]) -> list[Node]:
    """Well-formed HTML as the trees that the layout draws."""
    return list(_children(fromstring(f"<div>{html}</div>"), pictures))


def _children(
    parent: Element, pictures: Mapping[str, Illustration], depth: int = 0
) -> Iterator[Node]:
    def words(text: str | None) -> list[str]:
        if not text or (parent.tag in _BLOCK_HOLDERS and text.isspace()):
            return []
        return [text if parent.tag == "code" else text.replace("\n", " ")]

    yield from words(parent.text)
    for child in parent:
        value: object = child.get("class") or child.get("start") or child.get("href", "")
        if child.tag == "img":
            value = pictures[child.attrib["src"]]
        if depth < DEEPEST or child.tag in ("img", "tr", "td", "th", "thead", "tbody", "li"):
            yield [child.tag, value, list(_children(child, pictures, depth + 1))]
        else:
            yield from words("".join(child.itertext()))
        yield from words(child.tail)
