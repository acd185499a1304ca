"""A book with no directives at all."""

import pytest

from combat.models import Fight
from tests.adventures.helpers import Reader, parsed
from tests.pages import attributes_of, select

pytestmark = pytest.mark.django_db

BOOK = """
    # Plain
    ## 1
    If you are hit, lose 2 Life Points. You may take 5 gold pieces. Test your Skill,
    or Test your Luck. Roll two dice. If you go north, turn
    to 14. Otherwise go to 99.
    ## 14
    A goblin leaps out.

    GOBLIN Skill 5 Stamina 4

    If you win, turn to 20.
    ## 20
    You are home.
    ## Section 37
    The number on the key.
"""


@pytest.fixture
def reader():
    return Reader(BOOK)


def phrases(reader):
    return [each.text() for each in select(reader.page, "button.phrase")]


def test_phrases_are_buttons_that_never_apply_themselves(reader):
    expected = ["lose 2 Life Points", "take 5 gold pieces", "Test your Skill", "Test your Luck"]
    assert phrases(reader) == [*expected, "Roll two dice"]
    assert (reader.hero.life, reader.character.money) == (13, 0)
    reader.choose("lose 2 Life Points", "take 5 gold")
    assert (reader.hero.life, reader.character.money) == (11, 5)
    assert "lose 2 Life Points" not in phrases(reader)
    assert (reader.tap("undo").character.money, reader.hero.life) == (0, 11)


def test_a_tapped_test_is_rolled_at_once_and_can_be_rolled_again(reader, dice):
    dice.extend([1, 2, 3, 6, 6, 6, 2, 5])
    reader.choose("Test your Skill", "Test your Skill", "Roll two dice")
    assert reader.reports == [
        "Skill check: 6 against 10, a success.",
        "Skill check: 18 against 10, a failure.",
        "Rolled 7.",
    ]


def test_luck_asks_what_to_test(reader, dice):
    dice.extend([1, 2, 3])
    assert reader.choose("Test your Luck").tap("roll", stand_in="Psi").hero.psi == 10


def test_turn_to_is_a_link_and_a_missing_section_says_so(reader):
    assert reader.choices == {"Turn to 14": "", "Go to 99": "that section is missing"}


def test_a_stat_block_is_a_fight_that_the_reader_may_end_as_the_prose_allows(reader):
    reader.choose("Turn to 14")
    assert reader.choices == {"Turn to 20": ""}
    reader.choose("Fight")
    foe = Fight.objects.get().state.fighters[1]
    assert (foe.life, foe.in_hand.damage.value) == (4, 2)
    assert "spared" in attributes_of(reader.page, '[name="outcome"]', "value")
    reader.in_fight("leave", outcome="spared").tap("read_on")
    assert (reader.choices, "Fight Goblin" in reader.text.title()) == ({"Turn to 20": ""}, False)


def test_the_reader_can_turn_to_any_number_even_from_a_section_with_no_link(reader):
    assert "has no section “38”" in reader.tap("turn_to", number="38").text
    assert reader.tap("turn_to", number="20").ending == "over"
    assert reader.tap("turn_to", number=" 37.").heading == "Section 37"


def test_a_book_with_directives_has_no_free_turning():
    assert not select(Reader.of_section("[On](#last)").page, "#turn-to")


@pytest.mark.parametrize(
    "prose",
    [
        "You lose 2 fingers, and take 5 steps.",
        "Your Life Points are 5.",
        "`lose 2 Life Points`",
        "Lose 2 Faith.",
        "Roll 2D+1.",
    ],
)
def test_what_is_not_such_a_phrase_stays_prose(prose):
    (text, _) = parsed(f"# T\n## 1\n{prose}").sections["1"].steps
    assert all(isinstance(piece, str) for piece in text.pieces)


def test_one_undo_takes_back_the_fight_button(reader):
    reader.choose("Turn to 14", "Fight").in_fight("undo")
    assert reader.choices == {"Turn to 20": ""}


def test_luck_can_be_tested_in_a_section_with_no_link(dice):
    dice.extend([1, 1, 1])
    reader = Reader("# T\n## 1\nTest your Luck.").choose("Luck").tap("roll", stand_in="Psi")
    assert (reader.hero.psi, reader.ending) == (10, "over")


def test_a_lists_item_keeps_its_phrases():
    reader = Reader("# T\n## 1\n- If you jump, lose 2 Life Points and turn to page 2.\n## 2")
    assert (phrases(reader), list(reader.choices)) == (["lose 2 Life Points"], ["Turn to page 2"])


@pytest.mark.parametrize(
    "text",
    ["@if noted X\nDRAGON SKILL 9 STAMINA 9", "You need Skill 9 and 4 Life Points to go on."],
)
def test_no_fight_button_for_guarded_prose_or_for_the_heros_own_numbers(text):
    assert parsed(f"# T\n## 1\n{text}").sections["1"].foes == []
