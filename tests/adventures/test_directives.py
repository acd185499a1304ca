"""What each directive does to a sheet. The hero has 13 Life Points, Psi 11 and 10 in the rest."""

import pytest

from tests.adventures.helpers import Reader, crusader_with, hero_with
from tests.characters.helpers import code_of
from tests.pages import select

pytestmark = pytest.mark.django_db


def scores(reader):
    hero = reader.hero
    return hero.life, hero.psi, hero.strength, hero.skill


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@lose 2 Life Points", (11, 11, 10, 10)),
        ("@LOSES 1 life point, 2 Psi and 3 Strength", (12, 9, 7, 10)),
        ("@lose 2 Stamina\n@lose 1 Vigour\n@lose 1 Endurance", (9, 11, 10, 10)),
        ("@lose 5 Life Points\n@gain 2 Life Points", (10, 11, 10, 10)),
        ("@lose 1 Skill\n@gain 5 Skill", (13, 11, 10, 10)),
        ("@lose 50 Psi", (13, 0, 10, 10)),
        ("@lose all Strength", (13, 11, 0, 10)),
        ("@lose 7 Strength\n@gain all Strength", (13, 11, 10, 10)),
        ("@gain 1 initial Skill", (13, 11, 10, 11)),
        ("@lose 3 Hit Points", (10, 11, 10, 10)),
    ],
)
def test_points_move_within_the_games_bounds(text, expected):
    assert scores(Reader.of_section(text)) == expected


def test_dice_amounts_are_rolled_and_shown(dice):
    dice.extend([4])
    reader = Reader.of_section("@lose 1D Psi")
    assert reader.reports == ["Lost 4 Psi: now 7 of 11."]
    assert select(reader.page, ".report .die-4")


def test_armour_does_not_lessen_a_loss():
    assert Reader.of_section("@lose 3 Life Points", hero_with(gear=["Platemail"])).hero.life == 10


def test_death_ends_the_play_and_the_section():
    reader = Reader.of_section("@lose 13 Life Points\n@gain ¥5\nYou get up. [On](#last)")
    assert (reader.ending, reader.character.money, reader.prose) == ("lost", 0, [])


@pytest.mark.parametrize(
    ("text", "money"),
    [("@gain ¥15", 25), ("@lose 4 gold pieces", 6), ("@lose ¥99", 0), ("@lose all money", 0)],
)
def test_money_stops_at_none(text, money):
    assert Reader.of_section(text, hero_with(money=10)).character.money == money


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@gain Brass key", {"Brass key": 1, "Meal": 1, "Shield": 1, "Sword": 1}),
        ("@gain 2 meals", {"Meal": 3, "Shield": 1, "Sword": 1}),
        ("@gain 3 Torches\n@lose Torch", {"Torch": 2, "Meal": 1, "Shield": 1, "Sword": 1}),
        ("@lose 5 Meals, Lantern", {"Shield": 1, "Sword": 1}),
        ("@lose all weapons", {"Meal": 1, "Shield": 1}),
        ("@lose a weapon", {"Meal": 1, "Shield": 1}),
        ("@lose all armour", {"Meal": 1, "Sword": 1}),
        ("@lose all things", {}),
        ('@lose all things\n@gain "Rope and Lantern"', {"Rope and Lantern": 1}),
    ],
)
def test_things(text, expected):
    assert Reader.of_section(text, hero_with(gear=["Sword", "Shield", "Meal"])).pack == expected


def test_a_gained_weapon_or_armour_goes_into_use_only_if_its_slot_is_free():
    reader = Reader.of_section("@gain Dagger, Chainmail")
    in_use = reader.character.possessions.filter(equipped=True)
    assert sorted(map(str, in_use)) == ["Chainmail", "Sword"]


def test_a_defined_thing_has_its_values_wherever_it_is_defined():
    reader = Reader.of_section(
        "@gain Orcbane, Tonic\n@lose 6 Life Points\n"
        "@item Orcbane: weapon, damage 5, Skill +1\n@item Tonic: restores 4 Life Points",
        hero_with(gear=[]),
    )
    orcbane, tonic = reader.character.possessions.all()
    assert (orcbane.item.damage, orcbane.item.standard_skill, orcbane.equipped) == (5, 1, True)
    reader.do(reader.character.get_absolute_url(), "use", item=tonic.key)
    assert reader.hero.life == 11


def test_an_offer_is_taken_once_in_a_play_and_opens_a_choice():
    reader = Reader.of_section(
        "@offer Shield\n@offer Rope for ¥4\n- [Again](#1)\n- [Climb](#last) @if has Rope",
        hero_with(money=5),
    )
    assert reader.choices["Climb"] == "needs Rope"
    taking = reader.step_form("Shield")
    reader.choose("Shield", "Rope")
    assert reader.choices["Climb"] == ""
    reader.choose("Again")
    again = reader.post(reader.url, reader.step_form("Again") | {"step": taking["step"]})
    assert again.status_code == 422
    assert (reader.pack, reader.character.money) == ({"Rope": 1, "Shield": 1, "Sword": 1}, 1)


def test_a_shop_sells_its_goods_until_the_money_runs_out():
    reader = Reader.of_section("@shop Rope, Lantern for ¥9", hero_with(money=17))
    reader.choose("Rope", "Lantern", "Rope")
    assert (reader.pack, reader.character.money) == ({"Lantern": 1, "Rope": 2, "Sword": 1}, 0)
    assert "That is shut: needs ¥4." in reader.choose("Rope").text


def test_the_whole_shop_is_open_only_where_the_book_says():
    reader = Reader(
        "# T\n## 1\n@shop\n[On](#2)\n## 2\n[On](#3)\n## 3\n@end win", hero_with(money=9)
    )
    shop, meal = f"{reader.character.get_absolute_url()}shop/", code_of(reader.character, "Meal")
    assert "Bought Meal" in reader.do(shop, "buy", item=meal, quantity=1)
    reader.reload().choose("On")
    assert "no shop at this point of T" in reader.do(shop, "buy", item=meal, quantity=1)
    assert reader.character.money == 6
    reader.reload().choose("On")
    assert "Bought Meal" in reader.do(shop, "buy", item=meal, quantity=1)


def test_codewords_and_counters_show_with_the_sheet():
    reader = Reader.of_section(
        "@note Raven, OWL\n@note ALARM +1\n@note alarm +2\n"
        "@note DEBT -2\n@forget owl\n@note KEYS = 1"
    )
    assert reader.codewords == {"RAVEN": 1, "ALARM": 3, "DEBT": -2, "KEYS": 1}
    assert "Codewords ALARM 3 DEBT −2 KEYS 1 RAVEN" in reader.read(f"{reader.url}?open=sheet")


def test_curses_conditions_and_cures():
    reader = Reader("""
        # T
        ## 1
        @curse 2 Skill: Witch's bite
        @condition Poisoned
        [On](#2)
        ## 2
        @cure witch's bite
        @cure Plague
    """)
    assert (reader.hero.skill, reader.character.conditions) == (8, ("Poisoned",))
    assert (reader.choose("On").hero.skill, reader.hero.curses) == (10, ())


def test_rest_restores_and_waiting_does_not():
    reader = Reader.of_section("@lose 3 Psi\n@wait 1 day\n- [Sleep](#last) @rest 4 hours")
    assert (reader.hero.psi, reader.character.clock) == (8, 24)
    assert (reader.choose("Sleep").hero.psi, reader.character.clock) == (11, 28)


def test_a_meal_is_used_up_and_heals_only_once_a_day():
    reader = Reader.of_section(
        "@lose 6 Life Points\n@eat\n@eat\n@if passed Fed.\n@eat\n@if failed Hungry.",
        hero_with(gear=["Meal", "Meal"]),
    )
    assert (reader.hero.life, reader.pack, reader.prose) == (9, {}, ["Fed.", "Hungry."])


OUTCOME = "\n@if passed Yes.\n@if failed No."


@pytest.mark.parametrize(
    ("test", "faces", "said", "after"),
    [
        ("Skill", [3, 3, 3], "Yes.", (13, 11, 10, 10)),
        ("Skill -2", [3, 3, 3], "No.", (13, 11, 10, 10)),
        ("your strength +2", [4, 4, 3], "Yes.", (13, 11, 9, 10)),
        ("Psi", [6, 3, 3], "No.", (13, 10, 10, 10)),
    ],
)
def test_a_test_waits_for_the_reader(dice, test, faces, said, after):
    reader = Reader.of_section(f"@test {test}{OUTCOME}")
    assert reader.prose == []
    dice.extend(faces)
    assert (reader.tap("roll").prose, scores(reader)) == ([said], after)


def test_a_tie_can_be_accepted_as_a_failure(dice):
    dice.extend([3, 3, 4])
    assert Reader.of_section(f"@test Skill{OUTCOME}").tap("roll").tap("accept_tie").prose == ["No."]


def test_an_attribute_that_the_game_lacks_is_asked_about_once(dice):
    reader = Reader.of_section("@test Luck\n@test luck")
    assert "This game has no test of Luck" in reader.text
    assert reader.tap("roll").page.status_code == 422
    dice.extend([1, 1, 1, 1, 1, 1])
    assert "This game has no" not in reader.tap("roll", stand_in="Psi").text
    assert reader.tap("roll").hero.psi == 9


def test_an_answer():
    reader = Reader.of_section('@answer 42 #last\n@answer "a shadow" #last\n\n[Wait](#1)')
    version = reader.character.version
    assert "“41” is not the answer." in reader.tap("reply", answer="41").text
    assert (reader.character.version, select(reader.page, "#answer")[0].attrs["value"]) == (
        version,
        "41",
    )
    assert reader.tap("reply", answer=" 042 ").heading == "Last"
    assert reader.tap("undo").tap("reply", answer="It’s the Shadows!").heading == "Last"


def test_go_is_the_only_way_on():
    reader = Reader.of_section("Before. [Stay](#1) here.\n@go #last\nAfter.")
    assert (reader.prose, reader.choices) == (["Before. Stay here."], {"Go on": ""})
    assert reader.tap("go_on").ending == "won"


def test_the_words_below_an_ending_are_still_shown():
    reader = Reader.of_section("@end lose\n\nIt is over.")
    assert (reader.prose, reader.ending) == (["It is over."], "lost")


class TestCrusaders:
    """A middle-aged hobbit farmer: Strength 2D+1, Perception 3D+1, with Swimming and Healing."""

    def test_hit_points_faith_and_a_level(self):
        reader = Reader.of_section(
            "@lose 5 Hit Points\n@gain 2 Hit Points\n"
            "@gain 2 Faith for sparing a foe\n@gain 1 level",
            crusader_with(),
        )
        stats = reader.character.crusader
        assert (stats.wounds, stats.faith, stats.level) == (3, 2, 2)
        assert str(reader.character.faith_moves.get()) == "for sparing a foe"

    @pytest.mark.parametrize(
        ("test", "faces", "said"),
        [
            ("test Swimming 10", [3, 3, 4], "Yes."),
            ("test Swimming 10", [3, 3, 3], "No."),
            ("test Climbing easy", [3, 3], "Yes."),
            ("test Strength +1D 14", [5, 5, 3], "No."),
            ("test Strength against 1D", [2, 2, 4], "Yes."),
            ("resist charm 12", [4, 4, 4], "Yes."),
            ("test Mercy 6", [], "No."),
        ],
    )
    def test_checks_must_beat_their_number(self, dice, test, faces, said):
        reader = Reader.of_section(f"@{test}{OUTCOME}", crusader_with())
        dice.extend(faces)
        assert reader.tap("roll").prose == [said]

    def test_a_gift_is_spent(self):
        reader = Reader.of_section(f"@test Healing 1\n@test Healing 1{OUTCOME}", crusader_with())
        assert "uses 1 of today's 1" in reader.text
        assert reader.tap("roll").tap("roll").prose == ["No."]

    @pytest.mark.parametrize(("more", "ending"), [("", "lost"), ("@if defeated Taken.", None)])
    def test_a_defeat_loses_unless_the_section_provides_for_it(self, more, ending):
        text = f"@lose all Hit Points\n{more}\n\n[On](#last)"
        assert Reader.of_section(text, crusader_with()).ending == ending
