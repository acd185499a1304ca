"""Types out the numbers that Word gives its paragraphs by itself, which are in no file's text."""

from collections import Counter
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring
from zipfile import ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
DOCUMENT, NUMBERING, STYLES = "word/document.xml", "word/numbering.xml", "word/styles.xml"


def with_numbers_typed(data: bytes) -> bytes:
    """The Word file, with its number at the start of each item of a list's first level."""
    with ZipFile(BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if not {DOCUMENT, NUMBERING} <= parts.keys():
        return data
    document, lists = fromstring(parts[DOCUMENT]), _decimal_lists(fromstring(parts[NUMBERING]))
    styles = fromstring(parts.get(STYLES, b"<none/>")).iter(f"{W}style")
    by_style = {style.get(f"{W}styleId", ""): style.find(f"{W}pPr/{W}numPr") for style in styles}
    counts = Counter[str]()
    for paragraph in document.iter(f"{W}p"):
        numbering = paragraph.find(f"{W}pPr/{W}numPr")
        if numbering is None:
            numbering = by_style.get(_value(paragraph, "pPr", "pStyle"))
        if _value(numbering, "numId") in lists and _value(numbering, "ilvl") in ("", "0"):
            name, start, pattern = lists[_value(numbering, "numId")]
            run = Element(f"{W}r")
            SubElement(run, f"{W}t").text = f"{pattern.replace('%1', str(start + counts[name]))} "
            paragraph.insert(1, run)
            counts[name] += 1
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in (parts | {DOCUMENT: tostring(document)}).items():
            archive.writestr(name, part)
    return file.getvalue()


def _decimal_lists(numbering: Element) -> dict[str, tuple[str, int, str]]:
    """By its id, each list's counter, start and pattern. Only a restart has its own counter."""
    levels = {
        each.get(f"{W}abstractNumId"): each.find(f"{W}lvl")
        for each in numbering.iter(f"{W}abstractNum")
    }
    lists = {}
    for each in numbering.iter(f"{W}num"):
        own, shared = each.get(f"{W}numId", ""), _value(each, "abstractNumId")
        level, restart = levels.get(shared), _value(each, "lvlOverride", "startOverride")
        if _value(level, "numFmt") == "decimal":
            start = int(restart or _value(level, "start") or 1)
            lists[own] = (
                f"own {own}" if restart else shared,
                start,
                _value(level, "lvlText") or "%1.",
            )
    return lists


def _value(element: Element | None, *path: str) -> str:
    found = None if element is None else element.find("/".join(W + tag for tag in path))
    return "" if found is None else found.get(f"{W}val", "")
