"""Booklets: their numbering, their sentences, the PDF and the EPUB."""

import re
import shutil
import subprocess
from html import unescape
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from haven.adventures.services.exports import export
from haven.adventures.services.files import read_upload
from haven.adventures.services.starters import STARTERS, read_starter
from haven.adventures.services.tables import packaged_tables
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.printing.booklet import make_booklet
from rules.engine.adventures.printing.numbering import number_sections
from rules.engine.errors import RuleError
from tests.adventures.authors import Writer
from tests.adventures.documents import as_text, numbered_book
from tests.adventures.helpers import FERRY, book_text, parsed, zipped
from tests.haven.server import haven
from tests.pictures import red_over_blue, saved

EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
EVERY_MARK = book_text(
    "*a* **b** ~~c~~ `#d` \x01<e> #set page(width: 1pt) $x$\\\nf\n\n> g\n\n---\n\n"
    "#### h\n\n3. i\n4. j\n\n- k\n  - l\n\n|m|n|\n|-|-|\n|o|[p](#last)|\n\n```\nq\n```\n[r](#none)"
)


def manuscript_of(text):
    return read_upload(text.encode(), packaged_tables)


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html.replace("</p>", " "))).split())


def printed(section, header=""):
    return words_of(make_booklet(parsed(book_text(section, header)), None).entries[0].html)


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("@lose 2 Life Points, Rope, ¥3", "Lose 2 Life Points. Cross off the Rope. Cross off ¥3."),
        ("@gain Dagger", "Add to your sheet: Dagger (2 damage)."),
        ("@test Psi -2\n@if failed @go #last", "Test your Psi, at −2. If you failed, turn to 2."),
        (
            "@roll 2D\n@if rolled 2-6 @note RAVEN\n@else @note ALARM +1",
            "Roll 2 dice. If you rolled 2 to 6, write down the codeword RAVEN. Otherwise, "
            "add 1 to ALARM.",
        ),
        ("@once @gain ¥5", "The first time only, add to your sheet: ¥5."),
        (
            "@if noted A\nHm.\n@if has Key @end win\n",
            "If you have the codeword A: Hm. If you have the Key, your adventure is over, and "
            "you have won.",
        ),
        (
            "@if not (has Key or Skill < 9): Stuck.",
            "If you do not have the Key and your Skill is not below 9: Stuck.",
        ),
        (
            "- [Pay](#last) @lose ¥4 @if noted A",
            "Pay. (Only if you have the codeword A and you have ¥4. Cross off ¥4.) Turn to 2.",
        ),
        ("You may [leave](#last) now.", "You may leave (turn to 2) now."),
        (
            "@combat unarmed\n@fight Eel: Skill 7, Life Points 6",
            "In your next fight: You fight bare-handed. Fight: Eel Life "
            "Points 6, Skill 7, damage 2",
        ),
        (
            "@answer 42 #last\n@answer 042 #last",
            "If you know the number, turn to that section. It will say if you are right.",
        ),
    ],
)
def test_directives_come_out_as_sentences(section, words):
    assert printed(section) == words


def test_a_link_that_names_a_number_gets_the_new_one():
    text = "# T\n## Gate\nTurn to **5**, or see [5].\n- If so, go to 5 at once\n- [Pay 5](#5)\n## 5"
    assert words_of(make_booklet(parsed(text), None).entries[0].html) == (
        "Turn to 2, or see 2. If so, go to 2 at once Pay 5. Turn to 2."
    )


def test_a_shuffle_is_repeatable_and_keeps_linked_sections_apart():
    book = manuscript_of(as_text(numbered_book(400))).book
    numbers = number_sections(book, "7").numbers
    assert numbers == number_sections(book, "7").numbers != number_sections(book, "8").numbers
    assert (numbers["1"], sorted(numbers.values())) == (1, list(range(1, 401)))
    for name, section in book.sections.items():
        assert all(abs(numbers[name] - numbers[to]) >= 5 for to in section.links if to != name)


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_an_answer_leads_to_its_section(seed):
    text = (
        "# T\n## 1\n@answer 42 #vault\n@answer the Cab #vault\n[On](#b)\n"
        "## B\n@answer 42 #den\n## Vault\nGold.\n## Den\nFur."
    )
    booklet = make_booklet(parsed(text), seed)
    entries = {each.number: words_of(each.html) for each in booklet.entries}
    assert entries[42] == "If you came by an answer at 1, it was right. Gold."
    assert entries[3 + 1 + 2].endswith("it was right. Turn to 42.")
    assert entries[43].endswith("Fur.")
    assert any("add 1, and turn to that section" in each for each in entries.values())


def test_two_answers_that_add_up_alike_are_refused():
    with pytest.raises(AdventureError, match="Line 4: On paper"):
        make_booklet(parsed("# T\n## 1\n@answer ab #1\n@answer ba #2\n## 2"), None)


def test_a_fixed_number_and_one_that_no_link_names_stay():
    text = "# T\n## 1\n[2] [3] [9]\n## 2\n## 3\n## 9\n![][flag-fixed]\nNine.\n## 77\nA puzzle."
    shuffled = parsed(export(manuscript_of(text), "md", "1").decode())
    assert list(shuffled.sections) == ["1", "2", "3", "9", "77"]


@pytest.mark.parametrize("kind", ["md", "twee"])
@pytest.mark.parametrize("name", STARTERS)
def test_a_shuffled_text_is_the_same_book(name, kind):
    original = read_starter(name)
    numbers = {old: str(new) for old, new in number_sections(original.book, "3").numbers.items()}
    book = manuscript_of(export(original, kind, "3").decode()).book
    assert (book.head.start, book.problems) == ("1", ())
    for old, section in original.book.sections.items():
        new = book.sections[numbers[old]]
        assert (new.title, new.links) == (section.title, [numbers[to] for to in section.links])
        assert list(map(type, new.steps)) == list(map(type, section.steps))


@pytest.mark.parametrize(("paper", "width"), [("a5", 420), ("a4", 595), ("letter", 612)])
def test_the_pdf_has_its_parts_and_working_links(paper, width):
    manuscript = manuscript_of(FERRY)
    pdf = PdfReader(BytesIO(export(manuscript, "pdf", "1", paper)))
    pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
    assert {round(page.mediabox.width) for page in pdf.pages} == {width}
    assert pages[0].startswith("The Night Ferry")
    whole = " ".join(pages)
    assert all(part in whole for part in ("A Standard round", "Making a check", "Encounters"))
    assert "Hybrid round" not in whole
    assert "@" not in whole
    links = [each.get_object() for page in pdf.pages for each in page.get("/Annots", ())]
    assert len(links) >= sum(len(each.links) for each in manuscript.book.sections.values()) - 1
    assert all("/Dest" in each for each in links)


def test_typst_markup_in_a_book_stays_text():
    pdf = PdfReader(BytesIO(export(manuscript_of(EVERY_MARK), "pdf")))
    assert "#set page(width: 1pt) $x$" in pdf.pages[-1].extract_text()


@pytest.mark.parametrize("name", [*STARTERS, "marks"])
def test_the_epub_passes_epubcheck(request, tmp_path, name):
    if not (EPUBCHECK.exists() and shutil.which("java")):
        assert not request.config.getoption("--require-browser"), "Install epubcheck."
        pytest.skip("There is no epubcheck.")
    manuscript = read_starter(name) if name in STARTERS else manuscript_of(EVERY_MARK)
    (path := tmp_path / "book.epub").write_bytes(export(manuscript, "epub", "1"))
    # So short a run gains nothing from the second compiler.
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = [*java, "-jar", EPUBCHECK, "--failonwarnings", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_command_prints_without_a_database(tmp_path):
    (tmp_path / "a.md").write_text(FERRY, "utf-8")
    arguments = ("convert", tmp_path / "a.md", tmp_path / "b.PDF", "--shuffle", "4")
    assert haven(tmp_path / "data", "adventure", *arguments).returncode == 0
    assert (tmp_path / "b.PDF").read_bytes().startswith(b"%PDF")


def test_a_draft_with_errors_can_be_downloaded_but_not_printed(db):
    writer = Writer()
    assert (
        "s3.xhtml"
        in ZipFile(BytesIO(writer.get(f"{writer.url}export/?kind=epub").content)).namelist()
    )
    writer.open().save("@gian ¥5")
    assert b"@gian" in writer.get(f"{writer.url}export/").content
    assert "no directive @gian" in writer.read(f"{writer.url}export/?kind=a5")


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("@roll 2D\n@if rolled 9+ @eat", "If you rolled 9 or more, eat"),
        ("@roll 2D\n@if rolled < 4 @eat", "If you rolled 3 or less, eat"),
        ("@once @if has Key @eat", "The first time only, if you have the Key, eat"),
        ("@if has Key @once @eat", "Unless you have done this before, if you have the Key, eat"),
        ("@if has Key @once @eat\n@else @gain ¥1", "If you do not have the Key, add"),
        ("@answer R2D2 #last", "and its digits"),
    ],
)
def test_a_sentence_says_what_the_engine_does(section, words):
    assert words in printed(section)


def test_old_numbers_stay_only_where_they_matter():
    text = "# T\nstart: 10\n\nNow turn to 10.\n## 10\n[On](#3-wishes)\n## 3 Wishes\n## Section 42"
    booklet = make_booklet(parsed(text), "1")
    assert words_of(booklet.introduction) == "Now turn to 1."
    assert [entry[:2] for entry in booklet.entries] == [(1, ""), (2, "3 Wishes"), (42, "")]


def test_a_shuffled_text_keeps_odd_links_right_or_is_refused():
    text = '# T\n## 1\n[a](#4 "t") [b](<#5>) Turn to 3.\n## 4 <!-- x -->\n@go #5 <!-- y -->\n## 5'
    book = parsed(export(manuscript_of(text), "md", "1").decode())
    four, five, dead = book.sections["1"].links
    assert (book.sections[four].links, dead in book.sections) == ([five], False)
    with pytest.raises(RuleError, match="cannot renumber #1"):
        export(manuscript_of("# T\n## 1\n> Turn to\n> 7\n## 7"), "md", "1")


def test_deep_nesting_and_a_link_in_a_pictures_words_are_printed():
    text = book_text("*a " * 45 + "b" + " c*" * 45 + "\n\n- ![go to 2](a.jpg) [x](#2)\n## 2")
    upload = zipped({"a.md": text, "a.jpg": saved(red_over_blue())})
    assert export(read_upload(upload, packaged_tables), "pdf").startswith(b"%PDF")
