"""A file's text as lines of Markdown, before its sections have been found."""

import re
from dataclasses import dataclass, field

from rules.engine.adventures.parsing.directives import directive_named
from rules.engine.adventures.parsing.links import LINKS

_BULLET = re.compile(r"\A(?:[•◦▪‣●■►➢\uf0a7\uf0b7·]\s*|[*+-]\s+)(?=[^\s*-])")
_MARKUP = re.compile(r"[\\`*_\[\]<|~@]|&(?=#?\w+;)|\A[#>]|!(?=--)")
_DIRECTIVE = re.compile(r"@(\w+)")


@dataclass
class Document:
    pages: list[list[str]]
    """Each page's lines. A file that marks no pages has one."""
    title: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def from_text(text: str) -> Document:
    """Plain text. Its links, and lines that start with one of Haven's directives, stay so."""
    return Document([list(map(_as_markdown, page.splitlines())) for page in text.split("\f")])


def escaped(text: str) -> str:
    """The text as Markdown that shows it as it is, but for links that are written in it."""
    pieces, done = [], 0
    for link in LINKS.finditer(text):
        if link["name"] or link["number"] or link["phrase"]:
            pieces += [_MARKUP.sub(r"\\\g<0>", text[done : link.start()]), link[0]]
            done = link.end()
    return "".join([*pieces, _MARKUP.sub(r"\\\g<0>", text[done:])])


def _as_markdown(line: str) -> str:
    line = " ".join(line.split())
    if (directive := _DIRECTIVE.match(line)) and directive_named(directive[1]):
        return line
    bullet = _BULLET.match(line)
    return f"- {escaped(line[bullet.end() :])}" if bullet else escaped(line)
