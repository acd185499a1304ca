"""Writes a booklet as an EPUB 3 file."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.template.loader import render_to_string

from characters.services.transfer.printing import blank_sheet
from haven.adventures.services.front_matter import rules_html
from haven.adventures.services.games import GAMES
from rules.engine.adventures.printing.booklet import Booklet
from rules.engine.adventures.printing.sections import NOT_IN_XML
from rules.engine.terms import Game


def epub_of(booklet: Booklet, pictures: Mapping[str, bytes]) -> bytes:
    """Each section is a file, so that an e-reader shows no other on the same page."""
    head = booklet.book.head
    shown = "".join([booklet.introduction, *(entry.html for entry in booklet.entries)])
    used = set(re.findall(r'<img src="([^"]+)"', shown))
    pictures = {address: data for address, data in pictures.items() if address in used}
    context = {
        "head": head,
        "booklet": booklet,
        "pictures": list(pictures),
        "cover": next((each for each in pictures if each in booklet.introduction), ""),
        "identifier": head.uuid.urn,
        "modified": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "rules": rules_html(booklet.book),
        "sheet": _sheet_labels(head.game),
    }
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def add(name: str, template: str, **more: object) -> None:
            text = render_to_string(f"epub/{template}", context | more).lstrip()
            archive.writestr(name, NOT_IN_XML.sub("", text))

        archive.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        add("META-INF/container.xml", "container.xml")
        for name in (
            "book.opf",
            "book.css",
            "title.xhtml",
            "rules.xhtml",
            "sheet.xhtml",
            "contents.xhtml",
        ):
            add(name, name)
        for entry in booklet.entries:
            html = re.sub(r'<a href="#(s[0-9]+)"', r'<a href="\1.xhtml"', entry.html)
            add(f"s{entry.number}.xhtml", "section.xhtml", entry=entry, html=html)
        for address, data in pictures.items():
            archive.writestr(address, data)
    return file.getvalue()


def _sheet_labels(game: Game) -> list[str]:
    sheet, own = blank_sheet(game), GAMES[game]
    labels = [row[0] for part in own.sheet_parts for row in sheet[part]]
    return ["Name", *labels, *own.sheet_labels, "Money", "Gear", "Codewords", "Notes"]
