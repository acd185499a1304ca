"""Starting from the home page, adding and removing adventures, and the `adventure` command."""

import json
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from PIL import Image

from characters.models import Character
from haven.adventures.models import Adventure, Edition, EditionSection, Found
from haven.adventures.services import library
from haven.adventures.services.tables import packaged_tables, site_tables
from haven.personal_data import delete_everything
from rules.engine.adventures.book import Head
from rules.engine.terms import Era, Game
from rules.models import Gear
from tests.adventures.helpers import (
    FERRY,
    Reader,
    add_adventure,
    as_upload,
    book_text,
    send_file,
    zipped,
)
from tests.pages import attributes_of, field_value, select, text_of
from tests.pictures import red_over_blue, saved

pytestmark = pytest.mark.django_db

ILLUSTRATED = book_text("![A flag](art/Flag%20one.png)\n\n![Lost](none.png) [On](#last)")


def illustrated():
    picture = saved(red_over_blue((2200, 1100)), "PNG")
    contents = {"book/story.md": ILLUSTRATED, "book/art/flag one.png": picture}
    return zipped(contents | {"__MACOSX/book/._story.md": b"\0", "book/README.md": "Read me."})


def counts():
    return Adventure.objects.count(), Edition.objects.count(), EditionSection.objects.count()


@pytest.mark.parametrize(("place", "heading"), [(0, "Highmere"), (1, "Harrow Ford")])
def test_a_stranger_reads_a_starter_in_one_tap(visitor, place, heading):
    form = select(visitor.get("/"), ".adventure form")[place]
    fields = {each.attrs["name"]: each.attrs["value"] for each in form.css("[name]")}
    page = visitor.post(form.attrs["action"], fields)
    assert select(page, "h1")[0].text() == heading
    visitor.post(form.attrs["action"], fields)
    assert Character.objects.get().finished


def test_a_rolled_hero_gets_the_adventures_money_and_with_none_skips_the_shop(player):
    ferry = add_adventure(player.user, FERRY)
    wizard = player.post(f"{ferry.get_absolute_url()}start/", hero="roll").request["PATH_INFO"]
    assert "Shop" not in player.do(wizard, "roll", name="Ash")
    assert "The Night Ferry" in player.do(wizard, "finish")
    hero = Character.objects.get()
    assert "Landing" in player.do(f"{hero.get_absolute_url()}adventure/", "begin")
    assert Character.objects.get().money == 5


def test_a_character_made_for_an_adventure_is_of_its_era(player):
    adventure = add_adventure(player.user, book_text("", "game: crusaders\nera: future"))
    player.post(f"{adventure.get_absolute_url()}start/", hero="surprise")
    assert Character.objects.get().campaign.era == "future"


def test_anyone_can_add_a_file_for_themselves(visitor, stranger):
    page = send_file(visitor, FERRY.encode("utf-16"))
    assert "The Night Ferry Gamebook · 7 sections" in visitor.read("/adventures/")
    assert "Night Ferry" not in stranger.read("/adventures/")
    url = page.request["PATH_INFO"]
    for rest in ("", "start/", "file/", "replace/", "delete/"):
        assert {stranger.get(url + rest).status_code, stranger.post(url + rest).status_code} <= {
            404,
            405,
        }


def test_a_zip_brings_its_pictures():
    reader = Reader(illustrated())
    (address,) = attributes_of(reader.page, ".prose img", "src")
    assert Image.open(BytesIO(reader.get(reader.url + address).content)).size == (1100, 550)
    assert "Line 7: The picture “none.png” is not in the file." in reader.read(
        reader.adventure.get_absolute_url()
    )
    download = reader.get(f"{reader.adventure.get_absolute_url()}file/").content
    assert add_adventure(reader.user, download).edition.pictures.count() == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(red_over_blue()), "not a text file"),
        (zipped({"a.md": FERRY})[:-30], "damaged or cut off"),
        (zipped({"a.png": "x"}), "The zip has no text"),
        (zipped({"a.md": FERRY, "b.md": FERRY}), "several texts"),
        (zipped({"a.md": FERRY}, ZIP_BZIP2), "unusual method"),
        (zipped({"a.md": b" " * 30_000_000}), "the most is 12 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refused_file_names_its_cause_and_leaves_nothing(player, data, cause):
    before = counts()
    page = player.post("/adventures/add/", file=as_upload(data))
    assert (page.status_code, counts()) == (422, before)
    assert cause in text_of(page)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            book_text("@gian ¥5\n@lose"),
            "Line 5: There is no directive @gian. Did you mean @gain? Error Line 6:",
        ),
        (book_text("## Last"), "is called #last too"),
        (book_text("@travel 2 days"), "Only a party with a referee"),
        (
            zipped({"a.md": book_text("![](a.png)"), "a.png": "x"}),
            "Line 5: a.png: That file is not",
        ),
    ],
    ids=range(4),
)
def test_a_file_with_errors_names_them_and_is_kept_only_as_a_draft(player, data, cause):
    before = counts()
    assert cause in text_of(player.post("/adventures/add/", file=as_upload(data)))
    assert counts() == before
    assert send_file(player, data).request["PATH_INFO"].endswith("/edit/")
    assert player.user.adventures.get().edition is None


def test_a_preview_counts_what_was_found_and_saves_nothing(player):
    before = counts()
    first = player.post("/adventures/add/", file=as_upload(FERRY))
    assert select(first, "#counts")[0].text().split() == [
        "Sections",
        "7",
        "Links",
        "9",
        "Foes",
        "1",
    ]
    assert counts() == before
    player.post("/adventures/add/", file=as_upload(book_text("")))
    stale = player.post("/adventures/add/", preview=field_value(first, "preview"))
    assert "you have made another" in text_of(stale)
    assert counts() == before


def test_the_most_adventures(player, monkeypatch):
    monkeypatch.setattr(library, "MAX_ADVENTURES", 1)
    first = add_adventure(player.user, FERRY)
    assert add_adventure(player.user, FERRY) == first
    before = counts()
    assert "Delete one first" in text_of(send_file(player, book_text("")))
    assert counts() == before


def test_a_play_keeps_its_edition_through_an_edit_and_a_deletion():
    reader = Reader(FERRY)
    url = reader.adventure.get_absolute_url()
    assert "in your library" in text_of(
        send_file(reader, FERRY.replace("bunk", "stove"), f"{url}replace/")
    )
    assert "under the bunk" in reader.reload().choose("Search the hut").text
    reader.post(f"{url}delete/")
    assert reader.get(url).status_code == 404
    assert reader.reload().tap("undo").choose("Haul yourself").heading == "Rope"
    assert Edition.objects.filter(adventures=None).count() == 1


def test_an_edition_keeps_its_copy_of_a_tables_row():
    reader = Reader.of_section("- [Take it](#last) @gain Dagger")
    Gear.objects.filter(name="Dagger").update(damage=9)
    assert reader.choose("Take it").character.possessions.last().item.damage == 2


def test_a_turn_parses_nothing(monkeypatch):
    reader = Reader(FERRY)
    monkeypatch.setattr("markdown_it.MarkdownIt.parseInline", None)
    assert reader.choose("Search the hut").heading == "Hut"


@pytest.mark.parametrize("era", [None, *Era])
def test_the_packaged_tables_are_those_of_a_fresh_site(era):
    head = Head(game=Game.CRUSADERS if era else Game.GAMEBOOK, era=era)
    packaged, site = packaged_tables(head), site_tables(head)
    for part in ("goods", "foes", "encounters"):
        assert sorted(map(repr, getattr(packaged, part))) == sorted(map(repr, getattr(site, part)))


def test_your_data_has_adventures_and_plays_and_deleting_it_leaves_none():
    before = counts()
    reader = Reader(illustrated())
    archive = ZipFile(BytesIO(reader.get("/accounts/export/").content))
    inner = ZipFile(BytesIO(archive.read(f"adventures/{reader.adventure.pk} Trial.zip")))
    assert inner.read("Trial.md").decode() == ILLUSTRATED
    character = json.loads(archive.read(f"characters/{reader.character.pk} Aldric.json"))
    assert character["plays"][0]["page"]["section"] == "1"
    delete_everything(reader.user)
    assert (counts(), Found.objects.count()) == (before, 0)


def test_markup_in_an_adventure_stays_text_on_every_page():
    tag = "<x-y>{{ 7|add:1230 }}"
    reader = Reader(
        f"# {tag}\nauthor: {tag}\n\n{tag}\n## {tag} {{#1}}\n{tag} ![{tag}]({tag})\n"
        f'@gain "{tag}"\n@note "{tag}"\n@offer "{tag}"\n@condition {tag}\n\n'
        f'- [{tag}](#1) @if knows "{tag}"\n- [On {tag}](#2)\n'
        f"## 2\n@combat Skill +30\n@fight Orc\n[{tag}](#3) and on.\n## 3\n@end win"
    )
    sheet, pages = reader.character.get_absolute_url(), [reader.page]
    pages += [reader.tap("bookmark").choose("On").page, reader.tap("fight").page]
    pages += [reader.fight_it_out().page, reader.choose("x-y").page]
    others = ("/", "/adventures/", reader.adventure.get_absolute_url(), sheet, f"{sheet}journal/")
    for page in [*pages, *map(reader.get, others)]:
        assert page.status_code == 200
        assert b"<x-y" not in page.content.lower()
        assert b">1237" not in page.content
