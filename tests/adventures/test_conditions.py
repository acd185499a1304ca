"""Each condition, the guards, and which choices are shut or hidden."""

import pytest

from tests.adventures.helpers import Reader, crusader_with, hero_with

pytestmark = pytest.mark.django_db

SET_UP = '@gain Brass key, 2 Meals, "Bow and arrows"\n'
SET_UP += "@note RAVEN, Only a man\n@note ALARM +2\n@condition Wet\n"
OF_A_HERO = {
    "has Brass key": True,
    "has brass keys": True,
    "has Iron key": False,
    "has no Iron key": True,
    "has 2 Meals": True,
    "has 3 Meals": False,
    "has ¥20": True,
    "has ¥21": False,
    'has "Bow and arrows"': True,
    "has a weapon": True,
    "noted RAVEN": True,
    "noted raven": True,
    "noted OWL": False,
    "noted ONLY A MAN": True,
    "noted only a man and noted ALARM 2": True,
    "ALARM >= 2": True,
    "ALARM > 2": False,
    "alarm = 2": True,
    "OWL < 1": True,
    "Skill < 9": False,
    "Life Points <= 13": True,
    "initial Psi != 11": False,
    "money ≥ 20": True,
    "visited #1": False,
    "is Wet": True,
    "is Elf": False,
    "knows Tracking": False,
    "passed": False,
    "failed": False,
    "rolled 1-12": False,
    "won": False,
    "not noted RAVEN and noted OWL": False,
    "noted RAVEN or noted OWL and has Iron key": True,
    "(noted RAVEN or noted OWL) and has Iron key": False,
    "NOT has Iron key AND Skill = 10": True,
    "has Iron key or has Brass key": True,
    "passed or ALARM > 1": True,
}
OF_A_CRUSADER = {
    "is Half-Elf": True,
    "is Elf": False,
    "is a Farmer": True,
    "knows Swimming": True,
    "knows Tracking": False,
    "knows Healing": True,
    "knows Elvish": True,
    "knows Night vision": True,
    "Faith = 0": True,
    "level > 1": False,
    "Strength >= 3D": True,
    "Strength > 3D": False,
}


def which_hold(conditions, before="", character=None):
    lines = "\n".join(f"@if {condition}: Line {at}" for at, condition in enumerate(conditions))
    reader = Reader.of_section(before + lines, character)
    return reader, lambda: {c: f"Line {at}" in reader.prose for at, c in enumerate(conditions)}


def test_a_heros_conditions():
    _, results = which_hold(OF_A_HERO, SET_UP, hero_with(money=20))
    assert results() == OF_A_HERO


def test_a_crusaders_conditions():
    _, results = which_hold(OF_A_CRUSADER, character=crusader_with(race="Half-Elf"))
    assert results() == OF_A_CRUSADER


def test_a_race_is_known_without_its_size():
    reader = Reader.of_section("@if is Giant: Tall.", crusader_with(race="Giant (7-10 ft)"))
    assert reader.prose == ["Tall."]


def test_what_was_rolled(dice):
    expected = {"rolled 7": True, "rolled 2-6": False, "rolled 7–9": True, "rolled 8+": False}
    expected |= {"rolled 7 or less": True, "rolled > 7": False, "rolled 2, 7 or 12": True}
    reader, results = which_hold(expected, "@roll 2D\n")
    dice.extend([3, 4])
    reader.tap("roll")
    assert results() == expected


def test_results_are_the_sections_latest_and_do_not_outlive_it(dice):
    reader = Reader("""
        # T
        ## 1
        @test Skill
        @test Skill
        @if passed Passed.
        @if failed Failed.

        [On](#2)
        ## 2
        @if failed Still.
    """)
    dice.extend([1, 1, 1, 6, 6, 6])
    assert reader.tap("roll").tap("roll").prose == ["Failed."]
    assert reader.choose("On").prose == []


def test_visited_means_before_this_visit():
    reader = Reader.of_section("@if visited #1 Again.\n@else First.\n\n[Round](#1)")
    assert (reader.prose, reader.choose("Round").prose) == (["First."], ["Again."])


def test_directives_happen_on_each_visit_and_once_only_on_the_first():
    reader = Reader.of_section("@gain ¥1\n@once @gain ¥10\n@once\nWelcome.\n\n[Round](#1)")
    assert (reader.character.money, reader.prose) == (11, ["Welcome."])
    assert (reader.choose("Round").character.money, reader.prose) == (12, [])


def test_else_answers_the_condition_as_it_was():
    reader = Reader.of_section("@if has Sword @lose Sword\n@else @lose 5 Life Points")
    assert (reader.pack, reader.hero.life) == ({}, 13)


@pytest.mark.parametrize(("money", "said"), [(30, "Rich."), (10, "Fair."), (0, "Poor.")])
def test_a_chain_of_elses(money, said):
    text = "@if has ¥20 Rich.\n@else @if has ¥10 Fair.\n@else Poor."
    assert Reader.of_section(text, hero_with(money=money)).prose == [said]


def test_a_guard_alone_holds_down_to_a_gap_or_the_next_guard():
    reader = Reader.of_section("""
        @if noted X
        Hidden.
        @gain ¥1
        @else
        Shown.
        @gain ¥10
        @if noted Y

        Hidden too.

        Always.
    """)
    assert (reader.prose, reader.character.money) == (["Shown.", "Always."], 10)


def test_which_choices_are_shut_and_which_are_hidden():
    reader = Reader.of_section(
        """
        - [Key](#last) @if has Brass key
        - [Quick](#last) @if Skill >= 12
        - [Elf](#last) @if is Elf
        - [Either](#last) @if knows Tracking or has Rope
        - [Unarmed](#last) @if not has Sword
        - [Pay](#last) @lose ¥4 @lose ¥2
        - [Feed](#last) @lose 2 Meals
        - [Bleed](#last) @lose 20 Life Points
        - [Word](#last) @if noted RAVEN
        - [Been](#last) @if visited #last
        - [Test](#last) @if passed
        - [Roll](#last) @if rolled 7
        - [Fight](#last) @if won
        - [Mixed](#last) @if has Brass key and noted RAVEN
        - @if has Lantern [Before](#last)

        @if has Rope
        - [Below](#last)
        """,
        hero_with(money=5),
    )
    assert reader.choices == {
        "Key": "needs Brass key",
        "Quick": "needs Skill 12 or more",
        "Elf": "only if Elf",
        "Either": "needs Tracking or Rope",
        "Unarmed": "not with Sword",
        "Pay": "needs ¥6",
        "Feed": "needs Meal ×2",
        "Bleed": "",
        "Before": "needs Lantern",
        "Below": "needs Rope",
    }


def test_a_choices_directives_happen_when_it_is_taken_and_are_told_on_the_next_page():
    reader = Reader.of_section("- [Pay](#last) @lose ¥3 @note PAID", hero_with(money=5))
    assert (reader.character.money, reader.codewords) == (5, {})
    assert reader.choose("Pay").reports == ["Your purse is ¥3 lighter.", "Noted PAID."]
    assert reader.character.money == 2


def test_a_choice_can_be_taken_once_or_be_the_opposite_of_the_one_above():
    reader = Reader.of_section("- [A](#1) @once\n- [B](#last) @if visited #1\n- [C](#last) @else")
    assert list(reader.choices) == ["A", "C"]
    assert list(reader.choose("A").choices) == ["B"]


def test_a_choice_can_stop_for_a_test(dice):
    reader = Reader.of_section("- [Jump](#last) @test Skill @if failed @lose 2 Life Points")
    dice.extend([6, 6, 6])
    assert reader.choose("Jump").choices == {}
    assert (reader.tap("roll").heading, reader.hero.life) == ("Last", 11)


@pytest.mark.parametrize("words", ["A bird calls.", "I hear it.", "The bird calls."])
def test_words_can_follow_a_codeword_in_capitals(words):
    assert Reader.of_section(f"@note A RAVEN\n@if noted A RAVEN {words}").prose == [words]


@pytest.mark.parametrize(
    "text",
    [
        "@if has Pass [Show](#1)\n@else [Pay](#last) @lose ¥5",
        "@if has ¥1: [Pay](#last) up. @lose ¥5",
    ],
)
def test_directives_after_a_link_wait_for_it_on_any_line(text):
    reader = Reader.of_section(text, hero_with(money=20))
    assert (reader.character.money, reader.choose("Pay").character.money) == (20, 15)


def test_a_choice_goes_by_the_codewords_and_tests_at_its_own_line(dice):
    reader = Reader.of_section("""
        @if not noted MET [Greet](#last)
        @if noted MET [Old friend](#last)
        @note MET
        @test Psi
        @if passed [Psi way](#last)
        @test Skill
        @if passed [Skill way](#last)
    """)
    dice.extend([6, 6, 6, 1, 1, 1])
    assert list(reader.tap("roll").tap("roll").choices) == ["Greet", "Skill way"]


def test_an_offer_turns_an_if_and_its_else_about():
    reader = Reader.of_section("@offer Key\n@if has Key [Unlock](#last)\n@else [Stay](#1)")
    assert reader.choices == {"Unlock": "needs Key", "Stay": ""}
    assert reader.choose("Take").choices == {"Unlock": ""}


def test_a_guard_over_a_paragraph_stops_at_a_list():
    assert Reader.of_section("@if has Key\nIt turns.\n- [On](#last)").choices == {"On": ""}


@pytest.mark.parametrize("between", ["<!-- a\nnote -->", "@item Cup"])
def test_a_comment_or_definition_does_not_end_what_is_guarded(between):
    assert Reader.of_section(f"@if noted X\nOne.\n{between}\nTwo.").prose == []
