"""Fights in an adventure: their rules, and what they hand back to the section."""

import pytest

from combat.models import Fight
from tests.adventures.helpers import Reader, crusader_with, hero_with
from tests.pages import attributes_of

pytestmark = pytest.mark.django_db

RESULTS = "".join(
    f"\n@if {each} {each.title()}."
    for each in ("won", "spared", "escaped", "unfinished", "defeated")
)
RAT = "@fight Rat: Skill 1, Life Points 4, Damage 1"
OGRE = "@fight Ogre: Skill 10, Life Points 12, Damage 3"
HIT, EVEN, MISS = [6, 6, 6, 1, 1, 1], [3, 3, 3, 3, 3, 3], [1, 1, 1, 6, 6, 6]


def state():
    return Fight.objects.get().state


def play_round(reader, dice, faces):
    dice.extend(faces)
    reader.in_fight("choose", choice="fight")
    if "strike" in attributes_of(reader.page, '[name="choice"]', "value"):
        reader.in_fight("choose", choice="strike")
    return reader


def ways_out(reader):
    return attributes_of(reader.page, 'button[name="outcome"]', "value")


def test_a_fight_holds_back_the_text_and_hands_back_its_result(dice):
    reader = Reader.of_section(f"Before.\n{RAT}{RESULTS}")
    assert reader.prose == ["Before."]
    assert "Skill 1 · Life Points 4 · Damage 1" in reader.text
    play_round(reader.tap("fight"), dice, HIT).tap("read_on")
    assert (reader.prose, reader.reports) == (["Before.", "Won."], ["You beat Rat."])


@pytest.mark.parametrize(
    ("text", "names", "system"),
    [
        ("@fight 2 Bandits", ["Bandit 1", "Bandit 2"], "standard"),
        ("@fight an orc and Goblin x2", ["Orc", "Goblin 1", "Goblin 2"], "standard"),
        ("@fight The Huntsman and his dog", ["Huntsman", "Hunting Dog"], "alternative"),
        ("@combat Alternative\n@fight Orc", ["Orc"], "alternative"),
        ("@combat hybrid\n@fight Eel\n@foe Eel: Skill 7, Life Points 6", ["Eel"], "hybrid"),
        (
            "```fight\nEel: Life Points 6\n2-6: you lose 1\n7-12: weapon damage\n```",
            ["Eel"],
            "alternative",
        ),
    ],
)
def test_foes_by_name_or_stat_block(text, names, system):
    Reader.of_section(text).tap("fight")
    assert ([each.name for each in state().fighters[1:]], state().system) == (names, system)


def test_the_header_sets_the_system_and_the_damage_of_foes_that_have_none(dice):
    reader = Reader("# T\ndamage: 5\n## 1\n@fight Eel: Skill 10, Life Points 6").tap("fight")
    assert play_round(reader, dice, MISS).hero.life == 8
    Fight.objects.all().delete()
    Reader("# T\ncombat: Hybrid\n## 1\n@fight Eel: Skill 10, Life Points 6").tap("fight")
    assert state().system == "hybrid"


def test_without_escape_a_hero_cannot_leave():
    reader = Reader.of_section(OGRE).tap("fight")
    assert ways_out(reader) == []
    assert reader.in_fight("leave", outcome="escaped").page.status_code == 422


def test_escape_after_some_rounds(dice):
    reader = Reader.of_section(f"@combat escape after 2 rounds\n{OGRE}{RESULTS}").tap("fight")
    assert ways_out(play_round(reader, dice, EVEN)) == []
    assert ways_out(play_round(reader, dice, EVEN)) == ["escaped"]
    assert reader.in_fight("leave", outcome="escaped").tap("read_on").prose == ["Escaped."]


@pytest.mark.parametrize(("rule", "faces"), [("after 2 rounds", EVEN), ("at 4 Life Points", HIT)])
def test_an_early_end(dice, rule, faces):
    reader = Reader.of_section(f"@combat ends {rule}\n{OGRE}{RESULTS}").tap("fight")
    play_round(reader, dice, faces)
    assert not state().outcome()
    assert play_round(reader, dice, faces).tap("read_on").prose == ["Unfinished."]


def test_an_escape_that_the_section_does_not_provide_for_leaves_the_fight_to_be_won():
    reader = Reader.of_section(f"@combat escape\n{OGRE}\nYou have won.").tap("fight")
    assert reader.in_fight("leave", outcome="escaped").tap("read_on").prose == []
    reader.tap("fight")
    assert Fight.objects.count() == 2


def test_unarmed_the_hero_does_one_point_and_keeps_their_sword_in_hand(dice):
    reader = Reader.of_section(f"@combat unarmed\n{OGRE}").tap("fight")
    play_round(reader, dice, HIT)
    assert state().fighters[1].life == 11
    assert reader.character.possessions.get().equipped


def test_one_at_a_time(dice):
    reader = Reader.of_section("@combat one at a time\n@fight 2 Giant rats").tap("fight")
    assert [each.name for each in state().fighters[1:]] == ["Giant rat 1"]
    play_round(reader, dice, HIT)
    assert [each.life for each in state().fighters[1:]] == [0, 4]


@pytest.mark.parametrize(("rule", "lives"), [("surprised", [10, 12]), ("foes surprised", [13, 8])])
def test_surprise_counts_in_the_first_round_only(dice, rule, lives):
    reader = Reader.of_section(f"@combat {rule}\n{OGRE}").tap("fight")
    for _ in range(2):
        play_round(reader, dice, EVEN)
        assert [each.life for each in state().fighters] == lives


def test_an_ally_and_rules_from_an_earlier_section_hold_for_one_fight():
    reader = Reader(f"""
        # T
        ## 1
        @combat ally Wolf, Skill +30
        [On](#2)
        ## 2
        {RAT}
        {RAT}
    """).choose("On")
    assert "Skill +30. Wolf fights beside you." in reader.text
    assert "Wolf fights" not in reader.tap("fight").fight_it_out().text


def test_death_in_a_fight_loses(dice):
    reader = Reader.of_section(f"{OGRE}{RESULTS}", hero_with(life=3)).tap("fight")
    play_round(reader, dice, MISS).tap("read_on")
    assert (reader.ending, reader.prose) == ("lost", [])
    assert "Endings found 0 of 1" in reader.text


@pytest.mark.parametrize(("more", "ending"), [("", "lost"), (RESULTS, None)])
def test_a_surrender_is_a_defeat(dice, more, ending):
    dice.extend([6, 1])
    reader = Reader.of_section(f"@fight Goblin{more}", crusader_with())
    reader.tap("fight").in_fight("leave", outcome="surrendered").tap("read_on")
    assert (reader.ending, reader.prose) == (ending, ["Defeated."] if more else [])


def test_a_foe_who_yields_is_spared_and_that_is_a_win(dice):
    character = crusader_with()
    character.gifts.create(name="Mercy", attribute="charisma")
    reader = Reader.of_section(f"@fight Goblin{RESULTS}", character)
    dice.extend([6, 1])
    reader.tap("fight")
    dice.extend([5, 5, 6, 1, 1, 2])
    reader.in_fight("choose", choice="use", use="gift:Mercy").tap("read_on")
    assert reader.prose == ["Won.", "Spared."]


def test_a_fight_is_undone_move_by_move_and_then_its_start(dice):
    reader = Reader.of_section(OGRE).tap("fight")
    play_round(reader, dice, MISS)
    assert reader.in_fight("undo").hero.life == 13
    reader.in_fight("undo")
    assert (reader.heading, Fight.objects.count()) == ("1", 0)
    assert "Back to the fight" in reader.tap("redo").text


def test_nothing_else_can_be_done_in_the_middle_of_a_fight():
    reader = Reader.of_section(f"@offer Rope\n{OGRE}")
    taking = reader.step_form("Rope")
    reader.tap("fight")
    again = reader.post(reader.url, taking | {"version": reader.character.version})
    assert (again.status_code, reader.pack) == (422, {"Sword": 1})


@pytest.mark.parametrize(
    ("lines", "prose"),
    [
        ("@if escaped Ran.\n@if not escaped Stayed.", ["Stayed."]),
        ("@if won Won.\n@else Did not.", ["Did not."]),
        ("@if won Won.\n\nAfter.", []),
    ],
)
def test_an_early_end_goes_on_only_if_some_guard_answers_to_it(dice, lines, prose):
    reader = Reader.of_section(f"@combat ends after 1 round\n{OGRE}\n{lines}").tap("fight")
    assert play_round(reader, dice, EVEN).tap("read_on").prose == prose
