"""Undo, repeats, bookmarks, endings, and what is kept from a reader."""

import json

import pytest

from characters.models import Character
from haven.adventures.models import Adventure, Edition
from tests.adventures.helpers import (
    FERRY,
    Reader,
    add_adventure,
    as_upload,
    crusader_with,
    hero_with,
)
from tests.characters.helpers import fresh
from tests.pages import hidden_fields, select, text_of

pytestmark = pytest.mark.django_db

TWO_ENDS = """
    # Two ends
    ## Gate
    @gain ¥5
    - [Yard](#yard) @note MUD
    ## Yard
    @gain Rope
    - [Well](#well)
    - [Home](#home)
    ## Well
    @lose all Life Points
    ## Home
    @gain ¥100
    @end win
    ## Cellar
    @end lose
"""


def test_one_undo_takes_back_a_choice_with_its_rolls_and_redo_brings_them_back(dice):
    reader = Reader(FERRY)
    dice.extend([3, 4, 4, 6, 6, 6])
    reader.choose("Search the hut").tap("roll").tap("roll").tap("undo")
    assert (reader.heading, reader.hero.life, reader.hero.psi) == ("Landing", 13, 11)
    assert reader.choices["Search the hut"] == ""
    reader.tap("redo")
    assert (reader.heading, reader.hero.life, reader.hero.psi) == ("Hut", 10, 9)


def test_undoing_the_start_takes_the_hero_off_the_adventure():
    reader = Reader(FERRY).tap("undo")
    assert (reader.character.money, reader.character.plays.count()) == (0, 0)


def test_a_lost_reply_or_a_second_tab_applies_nothing_twice():
    reader = Reader.of_section("@gain ¥1\n[Round](#1)")
    first_tab, second_tab = reader.step_form("Round"), reader.reload().step_form("Round")
    reader.post(reader.url, first_tab)
    assert "had already gone through" in text_of(reader.post(reader.url, first_tab))
    assert "out of date" in text_of(reader.post(reader.url, second_tab))
    assert reader.character.money == 2


def test_real_dice_are_asked_for():
    hero = hero_with()
    hero.owner.rolls_own_dice = True
    hero.owner.save()
    reader = Reader(FERRY, hero).tap("begin").choose("Haul yourself").tap("roll")
    assert "Roll 2 dice" in reader.text
    assert "Roll 1 die" in reader.tap("roll", faces=["34"]).text
    assert (reader.tap("roll", faces=["34", "5"]).hero.life, reader.heading) == (8, "Rope")


def test_nothing_is_sent_before_it_is_reached():
    reader = Reader("""
        # T
        ## 1
        Seen. <!-- SECRET comment -->
        @answer SECRET-word #secret-vault
        - [SECRET way](#secret-vault) @if noted X
        - [Door](#secret-vault) @if has Key
        - [Passage](#2)

        @if noted X SECRET aside.
        ## 2
        @test Skill
        SECRET after the test. [SECRET link](#secret-vault)
        ## Secret vault
        SECRET text.
    """)
    for page in (reader.page, reader.choose("Passage").page):
        assert b"secret" not in page.content.lower()
    sheet = reader.character.get_absolute_url()
    for url in (f"{sheet}journal/", f"{sheet}export/", f"{reader.url}?open=sheet", "/adventures/"):
        assert b"secret" not in reader.get(url).content.lower()


def test_no_step_can_be_taken_but_those_on_the_page():
    reader = Reader.of_section(
        "- [A](#last) @if noted X\n- [B](#last) @if has Key\n@if noted X [C](#last) c"
    )
    form, version = reader.step_form("B"), reader.character.version
    for step in range(-2, 12):
        assert reader.post(reader.url, form | {"step": step}).status_code == 422
    for action in ("go_on", "roll", "accept_tie", "fight", "read_on", "begin", "turn_to", "reply"):
        fields = {"action": action, "number": "last", "answer": "x"}
        assert reader.post(reader.url, form | fields).status_code == 422
    assert reader.character.version == version


def test_a_correction_by_hand_is_marked_and_can_open_a_choice():
    reader = Reader(FERRY)
    reader.do(f"{reader.url}?open=sheet", "line", line="Iron key")
    assert reader.reload().choices["Unchain the skiff"] == ""
    journal = reader.get(f"{reader.character.get_absolute_url()}journal/")
    (marked,) = select(journal, ".entry:has(.tag)")
    assert "Gained Iron key" in marked.text()
    assert marked.css_first(".tag").text() == "By hand"


@pytest.mark.parametrize("game", ["gamebook", "crusaders"])
def test_a_bookmark_restores_everything(game):
    character = hero_with() if game == "gamebook" else crusader_with()
    faith = "@gain 2 Faith" if game == "crusaders" else ""
    reader = Reader(
        f"# T\ngame: {game}\n## A\n@note ONE\n[On](#b)\n"
        f"## B\n@once @gain ¥7\n@note TWO\n@forget ONE\n{faith}\n@lose 3 Life Points\n[On](#c)\n"
        "## C\n@end lose",
        character,
    )
    reader.tap("bookmark").choose("On", "On").tap("go_back")
    assert (reader.heading, reader.codewords, reader.character.money) == ("A", {"ONE": 1}, 0)
    assert (reader.ending, character.faith_moves.count()) == (None, 0)
    assert "been here before" not in reader.choose("On").text
    assert reader.character.money == 7


def test_the_ending_shows_the_route_and_what_has_been_found():
    reader = Reader(TWO_ENDS).choose("Yard", "Well")
    assert "Gate → Yard → Well" in reader.text
    assert "Sections found 3 of 5 Endings found 0 of 2" in reader.text
    reader.tap("try_again")
    assert (reader.heading, reader.hero.life, reader.character.money) == ("Gate", 13, 5)
    assert (reader.pack, reader.codewords) == ({"Sword": 1}, {})
    reader.choose("Yard", "Home")
    assert "Sections found 4 of 5 Endings found 1 of 2 Gate → Yard → Home" in reader.text
    assert "found 4 of 5 sections and 1 of 2 endings. Won" in reader.read("/adventures/")


def test_the_ending_lists_the_fights():
    reader = Reader.of_section("@combat Skill +30\n@fight Giant rat\n[On](#last)")
    reader.tap("fight").fight_it_out().choose("On")
    assert "You beat Giant rat." in select(reader.page, "#found")[0].text()


def test_only_a_survivor_who_has_finished_can_start_another_and_they_keep_what_they_won():
    reader = Reader(TWO_ENDS).choose("Yard")
    ferry = add_adventure(reader.user, FERRY)
    assert "Bring Aldric" not in reader.read(ferry.get_absolute_url())
    assert "in the middle of Two ends" in Reader(ferry, reader.character).text
    reader.reload().choose("Well")
    assert "Aldric is dead" in Reader(ferry, reader.character).text
    reader.reload().tap("undo").choose("Home")
    assert "Bring Aldric" in reader.read(ferry.get_absolute_url())
    second = Reader(ferry, reader.character)
    assert (second.heading, second.character.money, second.codewords) == ("Landing", 110, {})
    assert second.pack == {"Rope": 1, "Sword": 1}


def test_leaving_an_adventure_can_be_undone():
    reader = Reader(TWO_ENDS).choose("Yard").tap("give_up")
    assert reader.character.plays.count() == 0
    reader.do(reader.character.get_absolute_url(), "undo")
    assert "Gate → Yard → Home" in reader.reload().choose("Home").text


def test_a_copy_plays_on_by_itself():
    reader = Reader(TWO_ENDS).choose("Yard")
    reader.do(reader.character.get_absolute_url(), "copy")
    copy = Character.objects.latest("pk")
    reader.choose("Home")
    assert "Yard" in select(reader.get(f"{copy.get_absolute_url()}adventure/"), "h1")[0].text()


def exported(reader):
    return json.loads(reader.get(f"{reader.character.get_absolute_url()}export/").content)


def imported(visitor, data):
    visitor.post("/characters/import/", file=as_upload(json.dumps(data), "hero.json"))
    return f"{fresh(Character.objects.latest('pk')).get_absolute_url()}adventure/"


def test_an_exported_play_goes_on_once_the_other_site_has_the_text(stranger):
    reader = Reader(TWO_ENDS).choose("Yard").tap("bookmark")
    data = exported(reader)
    Adventure.objects.filter(starter=None).delete()
    Edition.objects.filter(adventures=None).delete()
    url = imported(stranger, data)
    assert "does not have the edition of Two ends" in stranger.read(url)
    add_adventure(stranger.user, TWO_ENDS)
    page = stranger.get(url)
    home = select(page, "button.choice")[1].attrs["value"]
    assert "Gate → Yard → Home" in text_of(
        stranger.post(url, hidden_fields(page, "step"), step=home)
    )


@pytest.mark.parametrize(
    "damage", [{"lines": [99]}, {"lines": [0]}, {"waiting": 0}, {"waiting": -1}, {"section": "x"}]
)
def test_an_edited_place_in_a_file_is_not_trusted(stranger, damage):
    data = exported(Reader(TWO_ENDS))
    data["plays"][0]["page"] |= damage
    assert "does not have the edition" in stranger.read(imported(stranger, data))
