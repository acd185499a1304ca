"""Numbered books, written as text, a web page, a Word file or a PDF."""

from html import escape
from io import BytesIO
from random import Random
from textwrap import wrap
from zipfile import ZipFile

import typst

from tests.adventures.helpers import zipped

WORDS = [
    "the",
    "old",
    "road",
    "winds",
    "on",
    "through",
    "dark",
    "pines",
    "and",
    "you",
    "follow",
    "it",
    "with",
    "care",
]
_MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def numbered_book(size, seed=0, missing=(), sentences=(1, 6)):
    """Each section's paragraphs and links, by its number."""
    random, book = Random(seed), {}
    numbers = [number for number in range(1, size + 1) if number not in missing]
    route = [1, *random.sample(numbers[1:], len(numbers) - 1)]
    for here, onward in zip(route, [*route[1:], None], strict=True):
        prose = " ".join(
            " ".join(random.choices(WORDS, k=random.randint(4, 12))).capitalize() + "."
            for _ in range(random.randint(*sentences))
        )
        links = list(dict.fromkeys([onward, random.choice(numbers)])) if onward else []
        ways = [
            f"If {' '.join(random.choices(WORDS, k=random.randint(3, 12)))}, turn to {n}."
            for n in links
        ]
        book[here] = ([prose, *ways], [str(each) for each in links])
    return dict(sorted(book.items()))


def paragraphs_of(book, heading="{}\n"):
    yield "The Pine Road"
    for number, (paragraphs, _) in book.items():
        yield from f"{heading.format(number)}{paragraphs[0]}".split("\n")
        yield from paragraphs[1:]


def as_text(book, heading="{}\n", page_length=0, page_end="\n{}\n"):
    lines = [line for each in paragraphs_of(book, heading) for line in [*wrap(each, 60), ""]]
    if not page_length:
        return "\n".join(lines)
    pages = (lines[at : at + page_length] for at in range(0, len(lines), page_length))
    return "\n".join("\n".join([*page, page_end.format(n)]) for n, page in enumerate(pages, 1))


def as_html(book):
    body = "".join(f"<p>{escape(each)}" for each in paragraphs_of(book))
    return f"<!DOCTYPE html><title>Other</title><style>p {{}}</style><script>go(1)</script>{body}"


def as_word(paragraphs):
    """Word numbers each paragraph that starts with #."""
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    body = "".join(
        f"<w:p>{numbered * each.startswith('#')}<w:r><w:t>"
        f"{escape(each.lstrip('#'))}</w:t></w:r></w:p>"
        for each in paragraphs
    )
    numbering = (
        f'<w:numbering xmlns:w="{_MAIN}"><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">'
        '<w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>'
    )
    document = f'<w:document xmlns:w="{_MAIN}"><w:body>{body}</w:body></w:document>'
    types = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
    return zipped(
        {
            "[Content_Types].xml": types,
            "word/document.xml": document,
            "word/numbering.xml": numbering,
        }
    )


def as_pdf(book, heading="{}\n"):
    setup = '#set page("a6", numbering: "1", header: [Pine Road, second printing])\n'
    setup += "#set par(justify: true)\n"
    text = "".join(f'#par("{each}")\n' for each in paragraphs_of(book, heading))
    return typst.compile((setup + text).encode())


def as_scan(picture):
    file = BytesIO()
    picture.save(file, "PDF")
    return file.getvalue()


def as_word_with_picture(paragraphs, picture):
    """The picture, a PNG, follows the last paragraph."""
    office = "http://schemas.openxmlformats.org"
    with ZipFile(BytesIO(as_word(paragraphs))) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    shape = (
        '<w:p><w:r><w:pict><v:shape xmlns:v="urn:schemas-microsoft-com:vml">'
        f'<v:imagedata xmlns:r="{office}/officeDocument/2006/relationships" r:id="one"/>'
        "</v:shape></w:pict></w:r></w:p></w:body>"
    )
    files["word/document.xml"] = files["word/document.xml"].replace("</w:body>", shape)
    files["word/_rels/document.xml.rels"] = (
        f'<Relationships xmlns="{office}/package/2006/relationships"><Relationship Id="one" '
        f'Type="{office}/officeDocument/2006/relationships/image" Target="media/a.png"/>'
        "</Relationships>"
    )
    return zipped(files | {"word/media/a.png": picture})
