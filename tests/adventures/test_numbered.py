"""Importing books with numbered sections, from text, HTML, Word and PDF."""

import re
from io import BytesIO

import pytest
from pypdf import PdfWriter

from haven.adventures.services.files import read_upload
from haven.adventures.services.tables import packaged_tables
from rules.engine.adventures.numbered import pdf, word
from rules.engine.errors import RuleError
from tests.adventures import documents
from tests.adventures.documents import as_pdf, as_text, numbered_book, paragraphs_of
from tests.adventures.helpers import zipped
from tests.pictures import red_over_blue

BOOK = numbered_book(60, missing=(17, 18, 40))


def read(data):
    return read_upload(data if isinstance(data, bytes) else data.encode(), packaged_tables)


def links_of(manuscript):
    return {name: section.links for name, section in manuscript.book.sections.items()}


def assert_is(manuscript, book):
    """Every section has its own words and links, and no others."""
    assert manuscript.book.head.title == "The Pine Road"
    assert links_of(manuscript) == {str(number): links for number, (_, links) in book.items()}
    texts = re.split(r"(?m)^## [0-9]+$", manuscript.source.replace("\\", ""))[1:]
    assert [each.split() for each in texts] == [" ".join(p).split() for p, _ in book.values()]


@pytest.mark.parametrize(
    "heading",
    ["{}\n", "{}.\n", "{}:\n", "Section {}\n", "{} ", "{}. ", "{}: ", "SECTION {}: ", "**{}**\n"],
)
def test_each_style_of_heading(heading):
    assert_is(read(as_text(BOOK, heading)), BOOK)
    assert_is(read(as_text(BOOK, heading, page_length=37)), BOOK)


@pytest.mark.parametrize("page_end", ["\n{}\n", "{}", "\n- {} -\n", "Page {} of 99", "\n{}\n\f"])
@pytest.mark.parametrize("seed", range(6))
def test_page_numbers_are_told_from_sections(page_end, seed):
    book = numbered_book(100, seed, missing=(5, 50))
    text = as_text(book, page_length=31, page_end=page_end)
    manuscript, pages = read(text), -(-len(as_text(book).split("\n")) // 31)
    assert_is(manuscript, book)
    assert f"Taken for {pages} page numbers and left out: 1–{pages}." in manuscript.notes
    assert "Numbers that no section has: 5 and 50." in manuscript.notes


@pytest.mark.parametrize("seed", range(4))
def test_a_book_with_more_pages_than_sections(seed):
    book = numbered_book(20, seed, sentences=(40, 80))
    assert_is(read(as_text(book, page_length=31)), book)


@pytest.mark.parametrize("heading", ["{}\n", "{}. "])
def test_a_pdf_loses_only_its_page_numbers_and_running_heads(heading):
    manuscript = read(as_pdf(BOOK, heading))
    assert_is(manuscript, BOOK)
    assert "Taken for running heads and left out: “Pine Road, second printing”." in manuscript.notes


def test_a_page_number_after_a_hyphenated_word_is_not_joined_to_it():
    manuscript = read(as_pdf(numbered_book(60, missing=(7,))))
    assert not re.search(r"[a-z][0-9]", manuscript.source)


def test_word_and_html():
    word_file = documents.as_word(paragraphs_of(BOOK))
    for data in (word_file, zipped({"book/a.docx": word_file}), documents.as_html(BOOK)):
        assert_is(read(data), BOOK)


def test_a_word_files_picture_is_kept_in_its_section():
    picture = BytesIO()
    red_over_blue().save(picture, "PNG")
    paragraphs = ["T", "1", "Turn to 2.", "2", "The end."]
    manuscript = read(documents.as_word_with_picture(paragraphs, picture.getvalue()))
    assert list(manuscript.pictures) == ["picture-1.png"]
    assert manuscript.source.endswith("The end.\n\n![](picture-1.png)\n")


def test_lists_and_counts_start_no_section():
    manuscript = read(
        "The Well\n\nCombat: as follows.\n1. Roll two dice.\n2. Add your Skill.\n\n"
        "1. You wake. Turn to 3.\n\n2. You drown.\n\n3. Roll a die:\n"
        "1. Turn to 2.\n2. Turn to\n4.\n\n"
        "4. You see\n300 soldiers, and a sign: *<!-- [keep] out* @ dusk.\n"
    )
    assert links_of(manuscript) == {"1": ["3"], "2": [], "3": ["2", "4"], "4": []}
    assert manuscript.book.problems == ()
    assert "Combat: as follows." in manuscript.book.introduction
    assert "Add your Skill" in manuscript.book.introduction
    assert "*&lt;!-- [keep] out* @ dusk." in manuscript.book.sections["4"].steps[0].pieces[0]


def test_a_section_that_is_out_of_order_is_still_found():
    text = "T\n\n1\nTurn to 4.\n\n4\nTurn to 2.\n\n2\nTurn to **§3**.\n\n3\nTurn to 5.\n\n5\nEnd."
    assert links_of(read(text)) == {"1": ["4"], "4": ["2"], "2": ["3"], "3": ["5"], "5": []}


def test_a_stat_block_becomes_a_foe():
    book = read(
        "T\n1\nIt leaps.\nCAVE BEAR SKILL 8 STAMINA 9\nIf you win, turn to 2.\n2\nRest."
    ).book
    (bear,) = book.sections["1"].foes
    assert (bear.name.lower(), bear.skill, bear.life_points) == ("cave bear", 8, 9)


def test_a_web_pages_own_links_lists_and_pictures():
    page = (
        '<html><h1>T</h1><h2><a href="#s1">1</a></h2><ul><li><a href="#sect2">Go left</a>'
        '<li>Or see <a href="3.html">3</a>, not <a href="http://x.test/2">this</a>.</ul>'
        '<h2>2</h2><img src="a b.png" alt="A door"><p>Shut.<h2>3</h2><p>Open.'
    )
    manuscript = read(page)
    assert links_of(manuscript) == {"1": ["2", "3"], "2": [], "3": []}
    assert any("“a b.png” is not in the file" in note for note in manuscript.notes)


def test_sections_that_word_numbers_by_itself():
    paragraphs = ["T", "#Wake.", "Turn to 2.", "#Turn to 3 or [4].", "#You die.", "#", "End."]
    assert links_of(read(documents.as_word(paragraphs))) == {
        "1": ["2"],
        "2": ["3", "4"],
        "3": [],
        "4": [],
    }


@pytest.mark.parametrize(
    ("text", "links"),
    [
        # A table of results in a section.
        ("1. Turn to 2.\n\n2. Roll:\n1. Turn to 3.\n2. Turn to 1.\n3. Wait.\n\n3. End.", "2|3,1|"),
        # More rules than the draft has sections.
        ("Rules:\n1. Aim.\n2. Hit.\n3. Rest.\n\n1\nTurn to 2.\n\n2\nTurn to 3.\n\n3\nEnd.", "2|3|"),
        ("1\nTurn to 2. No home to return to\n\n2\nEnd.", "2|"),
        ("::::::\n### RULES ###\n1\nTurn to 2.\n\n2\nEnd.", "2|"),
        ("\f".join(f"{n}\nTurn to {n % 5 + 1}." for n in range(1, 6)), "2|3|4|5|1"),
        (
            '<p id="b">1<p><a href="#page1">2</a><sup><a href="#n3">3</a></sup>.'
            '<p id="page1">2<p><a href="#b">Back</a><p>3<p>End.',
            "2|1|",
        ),
        (
            "<center><ol><li>Roll:<ol><li>Turn to 2.<li>Turn to 3.</ol><li>Two.<li>End.</ol>",
            "2,3||",
        ),
    ],
)
def test_what_only_looks_like_a_heading_or_a_link(text, links):
    assert "|".join(map(",".join, links_of(read(text)).values())) == links


def test_a_heading_that_repeats_is_reported():
    notes = read("1. Turn to 2.\n\n2. Turn to 3.\n\n2. Again.\n\n3. End.").notes
    assert notes == ("Left in the section above, as headings that repeat or are out of order: 2.",)


def test_a_table_of_foes():
    text = "T\n1\nFight.\n\n     SKILL  STAMINA\nFirst Orc  6  5\n"
    text += "Second Orc  7  4\n\nTurn to 2.\n2\nEnd."
    assert [foe.skill for foe in read(text).book.sections["1"].foes] == [6, 7]


def with_password(pdf):
    writer, file = PdfWriter(BytesIO(pdf)), BytesIO()
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: documents.as_scan(red_over_blue()), "as a scan has none"),
        (lambda: as_pdf(BOOK)[:900], "PDF is damaged"),
        (lambda: with_password(as_pdf(BOOK)), "has a password"),
        (
            lambda: zipped({"[Content_Types].xml": "<", "word/document.xml": "<"}),
            "Word file is dam",
        ),
        (lambda: zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "not a Word document"),
        (lambda: documents.as_word(["Dear Ann,", "I am 12 today."]), "There is no section"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Word file"),
        (lambda: b"{\\rtf1 1}", "RTF file"),
        (lambda: "<p>1<p>Turn to 2.<p>2" + "<!--x" * 20_000, "never closed"),
        (lambda: "<p>1<p>Turn to 2.<p>2<p>If a <b then stop.", "never closed"),
        (lambda: b"", "There is no section"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, cause):
    with pytest.raises(RuleError, match=cause):
        read(make())


def test_a_word_file_past_the_limit_is_not_parsed(monkeypatch):
    monkeypatch.setattr(word, "MAX_TAGS", 10)
    with pytest.raises(RuleError, match="holds too much"):
        word.read_word(documents.as_word(["1", "2"]))


def test_a_heading_below_a_wrapped_link_is_not_its_end():
    text = "Cave\n\n1\nOpen the door: turn to\n3\n\n2\nA pit.\n\n3\nTurn to 4.\n\n4\nTurn to 2.\n"
    assert links_of(read(text)) == {"1": ["3"], "2": [], "3": ["4"], "4": ["2"]}


def test_a_running_head_may_have_the_pages_sections_beside_the_title():
    pages = (
        f"{n} – {n + 1} The Cave\n{n}\nDark. Turn to {n + 1}.\n{n + 1}\nWet. Turn to {n % 7 + 2}."
        for n in (1, 3, 5, 7)
    )
    manuscript = read("Cave\n" + "\f".join(pages))
    assert list(links_of(manuscript)) == list("12345678")
    assert "The Cave" not in manuscript.source


@pytest.mark.parametrize("sizes", [(2, 3), (6, 4)])
def test_a_book_in_two_parts_that_both_count_from_one_is_refused(sizes):
    parts = (as_text(numbered_book(size)) for size in sizes)
    with pytest.raises(RuleError, match="start again from 1"):
        read("\n\n".join(parts))


def test_a_document_with_no_link_is_doubted():
    assert "No “turn to” was found" in read("Notes\n\n1. First.\n\n2. Second.").notes[0]


def test_the_letters_of_a_tex_font_without_names():
    """The places are those of LaTeX's T1 encoding."""
    assert (
        pdf.with_tex_letters("\x10You \x1cnd a \x1dask\x11 \x15 o\x1b")
        == "“You find a flask” – off"
    )
