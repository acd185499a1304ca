"""Stories from Twine and Magebook, and the way back to Twine."""

import re
from html import escape

import pytest

from haven.adventures.services import starters
from haven.adventures.services.files import read_upload
from haven.adventures.services.tables import packaged_tables
from rules.engine.adventures import steps
from rules.engine.adventures.twine.exporting import twee_of
from rules.engine.errors import RuleError
from tests.adventures.helpers import FERRY, Reader, add_adventure, hero_with, zipped
from tests.haven.server import haven


def read(text):
    return read_upload(text if isinstance(text, bytes) else text.encode(), packaged_tables)


def twee(text, story_format="Harlowe"):
    return (
        f':: StoryTitle\nMoth\n\n:: StoryData\n{{"format": "{story_format}", "start": "Hall"}}\n\n'
        f':: The Attic [dark] {{"position":"1,2"}}\nDust.\n\n:: Hall\n{text}\n'
    )


def html(*passages, after="</tw-storydata>"):
    elements = (
        f'<tw-passagedata pid="{pid}" name="{escape(name)}" tags="">{escape(text)}</tw-passagedata>'
        for pid, (name, text) in enumerate(passages, start=1)
    )
    return (
        '<!DOCTYPE html><script>find("<tw-storydata name=x>")</script>'
        '<tw-storydata name="Moth &amp; Lamp" startnode="2" format="Harlowe">'
        '<script type="text/twine-javascript">alert("<b>")</script>'
        f'<style type="text/twine-css"></style>{"".join(elements)}{after}'
    )


def of_kind(section, kind):
    return [step for step in section.steps if isinstance(step, kind)]


def words_in(section):
    pieces = (piece for step in of_kind(section, steps.Text) for piece in step.pieces)
    return " ".join(re.sub("<[^>]*>", "", " ".join(p for p in pieces if str(p) == p)).split())


@pytest.mark.parametrize(
    ("story_format", "text", "words"),
    [
        ("Harlowe", "[[The Attic]]", "The Attic"),
        ("Harlowe", "[[Up->The Attic]]", "Up"),
        ("Harlowe", "[[The Attic<-Up]]", "Up"),
        ("Harlowe", "* [[Up|The Attic]]", "Up"),
        ("Harlowe", "[[a->b->The Attic]]", "a-&gt;b"),
        ("Harlowe", '(link-goto: "Up :)", "The Attic")', "Up :)"),
        ("Harlowe", "(Link-Goto: 'The Attic')", "The Attic"),
        ("Harlowe", '(go-to: "The Attic")', "Go on"),
        ("Harlowe", '(link: "Up")[(set: $a to $b\'s 1st)(goto: "The Attic")]', "Up"),
        ("Harlowe", "(if: $a > (max: 1, 2))[[[Up->The Attic]]]", "Up"),
        ("Harlowe", "(if: $a)[[Up->The Attic]]", "Up"),
        ("SugarCube", "[[Up|The Attic][$a to $b[0]]]", "Up"),
        ("SugarCube", '<<goto "The Attic">>', "Go on"),
        ("SugarCube", '<<link "Up" "The Attic">><</link>>', "Up"),
        ("SugarCube", "<<button [[Up|The Attic]]>><<set $a to 1>><</button>>", "Up"),
        ("SugarCube", '<<link "Up">><<if $a > 1>><<goto [[The Attic]]>><</if>><</link>>', "Up"),
        ("", '<<if $a>>(link-goto: "Up", "The Attic")<<endif>>', "Up"),
    ],
)
def test_every_way_to_link(story_format, text, words):
    book = read(twee(text, story_format)).book
    hall = book.sections[book.head.start]
    assert (book.head.title, hall.links, words_in(hall)) == ("Moth", ["the-attic"], "")
    assert [choice.words for choice in of_kind(hall, steps.Choice)] == [words]
    assert book.problems == ()


@pytest.mark.parametrize(
    ("story_format", "text", "shown"),
    [
        ("Harlowe", '(set: $a to ")-->")(if: $a)[Cold.](else:)[ Warm [sic].]', "Cold. Warm [sic]."),
        ("Harlowe", '(link: "Knock.")[ Nobody.] |a>[One] [two]<b|', "Knock. Nobody. One two"),
        ("Harlowe", "(set: $a to 1)## Night\n```\n@moth: hello", "Night ``` @moth: hello"),
        (
            "Harlowe",
            "''Loud'' //soft// [[x->http://a.test]]",
            "Loud soft x (http://a.test)",
        ),
        ("Harlowe", "A<br>B<script>steal()</script><!-- [[Cellar]] -->", "A B"),
        ("Harlowe", "(go-to: $where)Lost.", "Lost."),
        ("Snowman", "<% if (s.a > 1) { %>Cold.<% } %>", "Cold."),
        ("SugarCube", "(note: prose) /* [[Cellar]] */<<script>>x<</script>>", "(note: prose)"),
    ],
)
def test_prose_is_shown_and_code_is_not(story_format, text, shown):
    book = read(twee(text, story_format)).book
    assert list(book.sections) == ["the-attic", "hall"]
    assert (words_in(book.sections["hall"]), book.sections["hall"].links) == (shown, [])


def test_what_is_not_shown_is_kept_as_a_comment_and_listed():
    more = "\n:: StoryInit\n<<set $oil to 3>>\n:: Code [script]\nrun()"
    story = twee("<<if $oil>>A<</if>><<if $b>>B<</if>>", "SugarCube")
    manuscript = read(f"By night\n{story}{more}")
    assert all(each in manuscript.source for each in ("<<if $oil>>", "$oil to 3", "By night"))
    assert manuscript.notes == (
        "Left out, as code: Code.",
        "Kept as comments above the first section: Above the first passage and StoryInit.",
        "Kept as comments, so that the text of every branch shows: <<if>> ×2.",
    )


def test_passages_whose_names_differ_only_in_marks_stay_apart():
    text = (
        ":: Start\n[[Yes]] [[yes?]] [[...]] [[Gone]]\n::Yes\n1\n:: yes?\n2\n:: ...\n3\n:: a\\[1\\]"
    )
    book = read(text.replace("\n", "\r\n")).book
    assert [words_in(book.sections[name]) for name in book.sections["start"].links[:3]] == [*"123"]
    assert book.sections["a-1"].title == "a[1]"
    assert [each.kind for each in book.problems if each.kind.is_error] == ["dead-link"]


def test_a_published_story_is_played_from_its_start_with_any_directives(db):
    page = html(("Attic", "@gain Lamp\n<b>Dust</b> & moths."), ("Hall", "[[Climb->Attic]]"))
    hero = hero_with()
    reader = Reader(add_adventure(hero.owner, zipped({"a/index.html": page, "a/b.txt": "x"})), hero)
    assert reader.heading == "Hall"
    assert reader.choose("Climb").pack["Lamp"] == 1
    assert read(page).book.head.title == "Moth & Lamp"
    assert "alert" not in read(page).source


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (html(("A", "a"), after=""), "cut off"),
        (html(("A", "a")) * 2, "archive of 2 stories"),
        (":: StoryTitle\nMoth", "no passage"),
        ("<!DOCTYPE html><p>Hello", "There is no section"),
        (":: a\n" * 6000, "at most 5,000 sections"),
        (":: a\n" + "(a:)" * 500_001, "at most 500,000"),
    ],
    ids=range(6),
)
def test_what_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        read(text)


ODD = """# Odd
author: Nobody

## 1
Turn to **2**, or [2], or [](#2), or [turn to 2](#2). [[Not a link]] and [[2]].
:: not a header
\\:: nor this

## 2
(if: you like) <<this>> `[2]` is prose.
"""


@pytest.mark.parametrize("name", [*starters.STARTERS, "ferry", "odd"])
def test_a_twee_export_imports_back_unchanged(name):
    text = {"ferry": FERRY, "odd": ODD}.get(name) or starters.read_starter(name).source
    before = read(text)
    assert read(twee_of(before.source, before.book)).source == text


def test_an_export_has_twines_links_and_takes_a_passage_that_was_added_there():
    before = read("# T\n## Section 1\nTurn to 2 or [rest](#Far-Bank).\n## 2\nA.\n## Far bank\nB.")
    exported = twee_of(before.source, before.book)
    assert ":: section-1\n## Section 1\n[[Turn to 2|2]] or [[rest->far-bank]].\n" in exported
    book = read(exported + "[[The Well]]\n:: The Well\nDeep.").book
    assert (book.sections["far-bank"].links, book.problems) == (["the-well"], ())


def test_the_convert_command(tmp_path):
    bell = starters.FOLDER / "drowned-bell" / "adventure.md"
    there, back = tmp_path / "Bell.TWEE", tmp_path / "back.md"
    for file, out in ((bell, there), (there, back)):
        assert haven(tmp_path / "data", "adventure", "convert", file, out).returncode == 0
    assert back.read_text("utf-8") == bell.read_text("utf-8")
    assert len(list(tmp_path.glob("*.jpg"))) == 4
    refused = haven(tmp_path / "data", "adventure", "convert", bell, tmp_path / "bell.odt")
    assert (refused.returncode, ".pdf or .epub" in refused.stderr) == (1, True)
    assert not (tmp_path / "bell.odt").exists()


def test_magebooks_flags_are_endings_of_a_book_that_has_no_directives():
    book = read(
        '# M\n\n### 1\n![][flag-fixed]\n[group]:<> ("Act I")\nA. [2] [](#end)\n'
        "### 2\n![][flag-death] ![][flag-fixed]\nB.\n### Home {#end}\n![][flag-final]\nC."
    ).book
    found = [
        (words_in(each), [end.ending for end in of_kind(each, steps.End)])
        for each in book.sections.values()
    ]
    assert found == [("A.", []), ("B.", ["lost"]), ("C.", ["won"])]
    assert (book.problems, book.notes, book.head.has_directives) == ((), (), False)
