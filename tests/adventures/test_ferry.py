"""The worked examples of the sample adventure."""

import pytest

from tests.adventures.helpers import FERRY, Reader, parsed

HUT, ROPE, SKIFF = "Search the hut", "Haul yourself along the rope", "Unchain the skiff"
EEL_CATCHER = "Wake the eel-catcher and pay him"


@pytest.fixture
def reader(db):
    return Reader(FERRY)


def fetch_the_key(reader, dice):
    dice.extend([3, 4, 4, 2, 3, 4])
    reader.choose(HUT).tap("roll")
    assert "A tie" in reader.text
    return reader.tap("roll").choose("Back out into the night")


def test_it_has_seven_sections_and_no_problem():
    book = parsed(FERRY)
    assert (len(book.sections), book.head.start, book.problems) == (7, "landing", ())


def test_arriving(reader):
    assert reader.character.money == 5
    assert reader.choices == {HUT: "", ROPE: "", SKIFF: "needs Iron key", EEL_CATCHER: "needs ¥12"}


def test_a_tie_and_then_a_pass_in_the_hut(reader, dice):
    fetch_the_key(reader, dice)
    assert (reader.hero.psi, reader.character.money) == (9, 5)
    assert reader.pack == {"Iron key": 1, "Sword": 1}
    assert reader.choices == {ROPE: "", SKIFF: "", EEL_CATCHER: "needs ¥12"}
    assert "You have been here before" in reader.text


def test_the_skiff_leads_to_a_fight_at_full_skill(reader, dice):
    fetch_the_key(reader, dice).choose(SKIFF, "The far bank")
    assert (reader.pack, reader.codewords) == ({"Sword": 1}, {"DRY": 1})
    dice.extend([3, 3, 3, 1, 1, 1])
    reader.tap("fight").in_fight("choose", choice="fight")
    assert "+ Skill 10 = 19" in reader.text


def test_one_undo_takes_back_the_skiff(reader, dice):
    fetch_the_key(reader, dice).choose(SKIFF).tap("undo")
    assert (reader.heading, reader.codewords) == ("Landing", {})
    assert reader.pack == {"Iron key": 1, "Sword": 1}


def test_a_failure_in_the_hut(reader, dice):
    dice.extend([6, 5, 4])
    reader.choose(HUT).tap("roll")
    assert (reader.hero.life, reader.hero.psi, reader.pack) == (10, 10, {"Sword": 1})


def test_the_rope_parts(reader, dice):
    dice.extend([1, 3])
    reader.choose(ROPE).tap("roll")
    assert reader.choices == {"Go on": ""}
    assert "far bank" not in reader.text
    assert (reader.tap("go_on").heading, reader.ending) == ("Weir", "lost")


def test_the_rope_hurts_and_leaves_the_hero_wet(reader, dice):
    dice.extend([3, 4, 5])
    reader.choose(ROPE).tap("roll").choose("The far bank")
    assert reader.hero.life == 8
    dice.extend([3, 3, 3, 1, 1, 1])
    reader.tap("fight").in_fight("choose", choice="fight")
    assert "+ Skill 10 − The story 2 = 17" in reader.text


def test_a_reload_at_any_point_does_nothing_again(reader, dice):
    def reload_changes_nothing():
        before = (reader.character.version, reader.reports, reader.choices)
        reader.reload().reload()
        return (reader.character.version, reader.reports, reader.choices) == before

    dice.extend([6, 5, 4, 3, 4, 5])
    assert reload_changes_nothing()
    for act in (HUT, "roll", "Back out", ROPE, "roll", "The far bank"):
        reader.tap(act) if act == "roll" else reader.choose(act)
        assert reload_changes_nothing()
    assert (reader.hero.life, reader.character.money) == (5, 5)
