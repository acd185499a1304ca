"""Writing in the browser: saving, clashes, renaming, history, search and the preview."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from haven.adventures.models import Draft
from haven.adventures.services import versions
from haven.adventures.services.directive_help import help_for
from rules.engine.adventures.parsing.directives import ALL
from rules.engine.adventures.writing.merging import merge, seen_of
from rules.engine.adventures.writing.outline import Outline
from rules.engine.adventures.writing.renaming import rename_section
from rules.engine.terms import Game
from tests.adventures.authors import THREE, Writer
from tests.adventures.helpers import FERRY, as_upload, book_text, parsed
from tests.pages import attributes_of, select, text_of
from tests.pictures import red_over_blue, saved

pytestmark = pytest.mark.django_db


def texts(page, selector):
    return [" ".join(each.text().split()) for each in select(page, selector)]


def test_a_visitor_starts_a_draft_that_nobody_can_play(visitor):
    page = visitor.post("/adventures/write/", title="The Well", game="crusaders")
    assert texts(page, "h1") == ["1"]
    assert Draft.objects.get().text == "# The Well\ngame: crusaders\n\n## 1\n"
    assert "The Well Not published" in visitor.read("/adventures/")
    assert visitor.post(f"/adventures/{Draft.objects.get().pk}/start/").status_code == 404


def test_a_section_is_saved_again_and_again_and_may_grow_new_ones():
    writer = Writer()
    tab = writer.open("section=2")
    for text in ("\nT", "Two.\n## ", "Two.\n## 4", "Two.\n## 44\nFour.", "Two.\n```"):
        assert tab.save(text) == 200
    assert writer.draft.text == THREE.replace("Two. Turn to 3.", "Two.\n```")
    assert writer.open("section=2").text == "Two.\n```"


def test_two_authors_in_different_sections_both_keep_their_words():
    ann = Writer()
    whole, section = ann.open("whole"), Writer(draft=ann.draft).open("section=2")
    assert section.save("Bob's.") == 200
    assert whole.save(whole.text.replace("One.", "Ann's.") + "## 4\nNew.") == 200
    assert section.save("Bob's again.") == 200
    assert whole.save(whole.text.replace("New.", "Newer.")) == 200
    assert ann.draft.text == (
        "# Three\n\n## 1\nAnn's. Turn to 2.\n\n## 2\nBob's again.\n\n"
        "## 3\nThree.\n@end win\n\n## 4\nNewer.\n"
    )


@pytest.mark.parametrize("query", ["section=1", "whole"])
def test_a_clash_overwrites_nothing_and_keeps_both_texts(query):
    writer = Writer()
    late, early = writer.open(query), writer.open("whole")
    early.save(early.text.replace("One.", "Early.").replace("Two.", "Deux."))
    typed = late.text.replace("One.", "Late.")
    assert late.save(typed) == 409
    assert "Early." in writer.draft.text
    assert "Late." in writer.draft.versions.first().text

    page = late.submit(typed)
    assert (texts(page, "#clash .source del"), texts(page, "#clash .source ins")) == (
        ["Early"],
        ["Late"],
    )
    late.submit(late.text)
    assert writer.draft.text == THREE.replace("One.", "Late.").replace("Two.", "Deux.")
    assert any("Early." in each.text for each in writer.draft.versions.all())


def test_words_typed_in_a_section_that_was_deleted_can_be_kept():
    writer = Writer()
    tab = writer.open("section=2")
    writer.act("edit/?section=2", "delete")
    assert select(tab.submit("Still here."), "#clash")
    tab.submit(tab.text)
    assert writer.draft.text.endswith("@end win\n\n## 2\nStill here.\n")


def test_a_save_whose_reply_was_lost_counts_once():
    writer = Writer()
    tab = writer.open()
    assert tab.save("One.\n## 9\nNine.", is_reply_lost=True) == 200
    assert tab.save("One.\n## 9\nNine.") == 200
    assert writer.draft.text.count("Nine.") == 1


def test_a_text_past_the_limits_is_refused_and_shown_again(monkeypatch):
    monkeypatch.setattr("haven.adventures.services.drafts.MAX_SECTIONS", 3)
    writer = Writer()
    tab = writer.open()
    assert "at most 3 sections" in text_of(tab.submit("## 9\nNine."))
    assert (tab.text, writer.draft.text) == ("## 9\nNine.", THREE)


@pytest.mark.parametrize("seed", range(200))
def test_a_merge_loses_no_line_that_either_author_added(seed):
    random, base = Random(seed), Outline("# T\n" + "".join(f"## {n}\ntext {n}\n" for n in range(6)))

    def edited(who):
        pieces = [piece.text for piece in base.pieces]
        for step in range(random.randint(1, 3)):
            at, kind = random.randrange(1, len(pieces)), random.choice("eeiidm")
            if kind == "e":
                pieces[at] += f"\n{who} {step}"
            elif kind == "i":
                pieces.insert(at, f"## {who}{step}\n{who} {step}")
            elif kind == "d":
                del pieces[at]
            else:
                pieces.insert(random.randrange(1, len(pieces)), pieces.pop(at))
        return Outline("\n".join(pieces))

    first, second = edited("Ann"), edited("Bob")
    assert merge(base, seen_of(base.pieces), first.pieces) == first.text
    if text := merge(first, seen_of(base.pieces), second.pieces):
        lines = text.split("\n")
        for line in {*first.text.split("\n"), *second.text.split("\n")}:
            assert line in lines or not line.startswith(("Ann", "Bob"))
        assert len(Outline(text).by_address) == len({p.heading for p in Outline(text).pieces})


def test_renaming_mends_every_kind_of_link():
    text = (
        "# T\nstart: 12\n## 12\nTurn to\n12, [12] or [a door](#12). 12 rats, and turn to 120.\n"
        "@if visited #12 @go #12\n@answer 12 #12\n## 120\n[Turn to 12](#12) @gain ¥12"
    )
    assert rename_section(text, "12", "7") == (
        "# T\nstart: 7\n\n## 7\nTurn to\n7, [7] or [a door](#7). 12 rats, and turn to 120.\n"
        "@if visited #7 @go #7\n@answer 12 #7\n\n## 120\n[Turn to 7](#7) @gain ¥12\n",
        "7",
    )
    book = parsed(rename_section(text, "12", "Far bank")[0])
    assert (book.head.start, book.problems) == ("far-bank", ())
    assert book.sections["far-bank"].links == ["far-bank", "120"]


@pytest.mark.parametrize(("old", "new", "start"), [("1", "9", "9"), ("b", "1", "a")])
def test_renaming_leaves_the_start_where_it_was(old, new, start):
    text = "# T\n## 2\n## 1\n" if old == "1" else "# T\n## a\n## b\n"
    assert parsed(rename_section(text, old, new)[0]).head.start == start


def test_a_name_that_is_taken_is_refused_with_what_was_typed():
    writer = Writer()
    page = writer.act("edit/?section=1", "rename", heading="Two {#2}")
    assert "There is a section #2 already." in text_of(page)
    assert attributes_of(page, "#heading", "value") == ["Two {#2}"]
    assert writer.draft.text == THREE


def test_a_dead_link_leads_to_its_line_and_offers_its_section():
    writer = Writer()
    writer.open("section=2").save("Two.\n\n[On](#far-bank) or turn to 3.")
    preview = writer.get(f"{writer.url}edit/preview/?section=2")
    assert attributes_of(preview, ".problems a", "href") == ["?section=2&line=3"]
    assert (texts(preview, "#links-in a"), texts(preview, "#links-out a")) == (["1"], ["3"])
    (heading,) = attributes_of(preview, "#problems button", "value")
    assert texts(writer.act("edit/?section=2", "add", heading=heading), "h1") == ["Far bank"]
    assert list(Outline(writer.draft.text).by_address) == ["-", "1", "2", "far-bank", "3"]


def test_search_leads_to_the_line():
    writer = Writer(FERRY)
    page = writer.get(f"{writer.url}contents/?q=TOLL-wolf")
    piece = Outline(FERRY).by_address["far-bank"]
    lines = [at for at, line in enumerate(piece.text.split("\n")) if "toll-wolf" in line.lower()]
    wanted = {f"{writer.url}edit/?section=far-bank&line={at}" for at in lines}
    assert wanted <= set(attributes_of(page, "#matches a", "href"))
    assert wanted


def test_a_picture_is_added_to_its_section_and_shown():
    writer = Writer()
    upload = as_upload(saved(red_over_blue(), "PNG"), "My Flag.png")
    page = writer.act("edit/?section=2", "picture", file=upload, shows="A [red] flag")
    assert "Turn to 3.\n\n![A red flag](my-flag.jpg)\n\n## 3" in writer.draft.text
    (address,) = attributes_of(page, "#preview img", "src")
    assert writer.get(f"{writer.url}edit/{address}")["Content-Type"] == "image/jpeg"


def test_a_large_cut_can_be_compared_and_restored_by_itself():
    writer = Writer()
    one, two = writer.open(), writer.open("section=2")
    one.save(long := "A long paragraph. " * 20 + "End.")
    one.save("Oops.")
    two.save("Later.")
    url = attributes_of(writer.get(f"{writer.url}versions/"), ".entry a", "href")[0]
    assert texts(writer.get(url), ".box h2") == ["1", "2"]
    writer.post(url, only="1")
    assert f"## 1\n{long}\n\n## 2\nLater." in writer.draft.text
    writer.post(url)
    assert writer.draft.text == THREE.replace("One. Turn to 2.", long)
    assert "Later." in writer.draft.versions.first().text


def test_versions_are_kept_every_ten_minutes_and_thinned(monkeypatch):
    monkeypatch.setattr(versions, "MOST_VERSIONS", 12)
    writer, start = Writer(), timezone.now()
    tab = writer.open()
    for minute in range(0, 60, 2):
        monkeypatch.setattr(
            timezone, "now", lambda minute=minute: start + timedelta(minutes=minute)
        )
        tab.save(f"At {minute}.")
    assert writer.draft.versions.count() in (6, 7)
    for hour in range(1, 20):
        monkeypatch.setattr(timezone, "now", lambda hour=hour: start + timedelta(hours=hour))
        tab.save(f"At {hour} h.")
    assert writer.draft.versions.count() == 12
    assert writer.draft.versions.last().text == THREE


@pytest.mark.parametrize("game", Game)
def test_each_directive_has_help_with_an_example_that_works(game):
    helps = help_for(game, is_refereed=True)
    assert [each.name for each in helps if each not in help_for(game)] == ["travel"]
    assert set(ALL) - {each.name for each in helps} == {"resist" if game == "gamebook" else "curse"}
    for each in helps:
        lines = {"if": "{}: Words.", "else": "@if passed: Yes.\n{}: No."}.get(each.name, "{}")
        book = parsed(book_text(lines.format(each.example), f"game: {game}\nplay: refereed"))
        assert not [problem for problem in book.problems if problem.kind == "syntax"]


@pytest.mark.usefixtures("no_jobs")
def test_markup_stays_text_on_an_authors_pages():
    tag = '"></textarea><x-y>{{ 7|add:1230 }}'
    writer = Writer()
    tab = writer.open("whole")
    tab.save(f'# {tag}\n{tag}\n## {tag} {{#1}}\n{tag}\n@gain "<x-y>"\n- [{tag}](#1)\n@{tag}')
    version = f"versions/{writer.draft.versions.get().pk}/"
    for page in (
        "edit/",
        "edit/?whole",
        "contents/?q=x-y",
        "contents/",
        "map/",
        "publish/",
        version,
    ):
        response = writer.get(writer.url + page)
        assert response.status_code == 200
        assert b"<x-y" not in response.content
        assert b">1237" not in response.content


def test_a_rename_takes_no_number_that_means_another_section():
    text = "# T\n## 1\nTurn to 5.\n@if passed: You visited 5 towns.\n## 5\n## 12\n"
    renamed, _ = rename_section(text, "5", "12 angry men")
    assert parsed(renamed).sections["1"].links == ["12-angry-men"]
    assert "visited 5 towns" in renamed


def test_words_that_are_cut_bit_by_bit_are_in_a_version():
    writer, words = Writer(), [f"word{number}" for number in range(40)]
    tab = writer.open()
    for left in (40, 30, 20, 10, 0):
        tab.save(" ".join(words[:left]))
    assert [" ".join(words) in each.text for each in writer.draft.versions.all()] == [True, False]


def test_a_deleted_section_is_restored_to_its_place():
    writer = Writer()
    writer.act("edit/?section=1", "delete")
    writer.post(f"{writer.url}versions/{writer.draft.versions.get().pk}/", only="1")
    assert writer.draft.text == THREE
