"""The one line that adds whatever the story gives or takes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.errors import RuleError
from rules.engine.story_line import read_line
from tests.characters.helpers import buy, fresh, pack
from tests.factories import CrusaderFactory, HeroFactory
from tests.pages import field_value, text_of


@pytest.fixture
def hero(player):
    """With Life Points 14, Strength 12, Skill 10, a sword, two meals and ¥54."""
    return HeroFactory(owner=player.user, gear=["Sword", "Meal", "Meal"])


def note(visitor, character, line, **more):
    return visitor.do(character.get_absolute_url(), "line", line=line, **more)


def state(hero):
    hero = fresh(hero)
    scores = {name: getattr(hero.hero, name) for name in ("life", "strength", "skill")}
    held = {}
    for name, quantity in pack(hero):
        held[name] = held.get(name, 0) + quantity
    return scores | held | {"money": hero.money, "clock": hero.clock}


def changes(before, after):
    differences = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    return {name: difference for name, difference in differences.items() if difference}


WAYS_TO_SAY = [
    ({"Brass key": 1}, ["Brass key", "a brass key", " brass  key.", "You find the brass key"]),
    ({"Meal": 3}, ["3 Meals", "three meals", "+3 MEALS", "Meal x3", "3 × Meal", "３ Meals"]),
    ({"money": 15}, ["¥15", "￥ 15", "+¥15", "15¥", "15 yen", "15 Gold Pieces", "$15"]),
    ({"money": 1500}, ["¥1,500", "1500 gold"]),
    ({"money": -15}, ["-¥15", "¥-15", "pay 15 gold", "−¥15 for the ferry", "Gold -15"]),
    ({"money": -54}, ["lose all your money"]),
    (
        {"life": -2},
        [
            *("-2 Life Points", "– 2 life", "−2 LP", "Lose 2 STAMINA points", "Life -2"),
            *("take 2 damage", "-2\N{NO-BREAK SPACE}Life Points", "lose two points of life"),
        ],
    ),
    ({"skill": -2, "strength": -1}, ["lose 2 Skill and 1 Strength", "-2 Skill; -1 Strength"]),
    ({"Sword": -1}, ["-Sword", "lose your sword", "-1 swords"]),
    ({"Meal": -1}, ["-Meal", "lose a meal"]),
    ({"Meal": -2}, ["lose all your meals", "-2 meals"]),
    ({"Silver arrow": 5}, ["5 silver arrows"]),
    ({"Key 37": 1}, ["Key 37"]),
    ({"50 ft rope": 1}, ["50 ft rope"]),
    ({"Flint and steel": 1}, ["Flint and steel"]),
    ({"Gold ring": 1}, ["Gold ring"]),
    ({"Rope": 1, "Lantern": 1}, ["rope and lantern", "Rope, Lantern"]),
    ({"clock": 3}, ["3 hours", "wait 3 h"]),
    ({"Brass key": 1, "money": 15, "life": -2}, ["Brass key, ¥15, -2 Life Points"]),
]


@pytest.mark.parametrize(("expected", "lines"), WAYS_TO_SAY, ids=[a[0] for _, a in WAYS_TO_SAY])
def test_each_way_of_saying_it_does_the_same_and_one_undo_takes_it_back(
    player, hero, expected, lines
):
    before = state(hero)
    for line in lines:
        note(player, hero, line)
        assert changes(before, state(hero)) == expected, line
        player.do(hero.get_absolute_url(), "undo")
        assert state(hero) == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2 Life Points", "A gain or a loss?"),
        ("gain -2 Skill", "a gain or a loss?"),
        ("15", "does not say of what"),
        ("¥1.50", "Give a number for money"),
        ("Meals", "Give a number for Meals"),
        ("0 Meals", "from 1 to 9,999"),
        ("10000 Meals", "from 1 to 9,999"),
        ("-3 Meals", "has only 2 of Meal"),
        ("-Lantern", "has no Lantern"),
        ("-2 Stregnth", "Did you mean Strength?"),
        ("+1 Luck", "A hero has no Luck"),
        ("Sword +1", "would change no number"),
        ("lose half your gold", "Work out the half"),
        ("buy rope", "Use the shop"),
        ("-2 hours", "only goes forward"),
        ("lose 1d6-3 Life Points", "can come to nothing"),
        ("Brass key, -¥55", "¥54"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause_and_kept(player, hero, line, message):
    before, url = state(hero), hero.get_absolute_url()
    response = player.post(url, player.form(url, "line"), line=line)
    assert response.status_code == 422
    assert message in text_of(response)
    assert field_value(response, "line") == line
    assert state(hero) == before


def test_goods_from_the_shops_list_come_with_their_values(player, hero):
    note(player, hero, "healing potions x2")
    assert hero.possessions.get(quantity=2, price_paid=None).item.restores == "life"


def test_a_name_that_looks_like_a_slip_is_asked_about(player, hero):
    assert "Did you mean Lantern?" in note(player, hero, "Lanten")
    assert "Lanten" not in state(hero)
    note(player, hero, "Lanten", confirmed="yes")
    assert state(hero)["Lanten"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "you are robbed of 5 gold",
        "wounded for 2 life",
        "the guard takes your sword",
        "meal goes mouldy",
        "no meals",
        "fined ¥5",
    ],
)
def test_a_sentence_is_not_taken_for_a_thing_unasked(player, hero, line):
    before = state(hero)
    assert "Is that a thing to carry?" in note(player, hero, line)
    assert state(hero) == before


def test_found_and_bought_supplies_share_a_row_and_only_the_bought_go_back(player, hero):
    note(player, hero, "3 Meals, Lantern")
    buy(fresh(hero), "Lantern")
    rows = {str(row): (row.quantity, row.returnable_packs) for row in hero.possessions.all()}
    assert (rows["Meal"], rows["Lantern"]) == ((5, 2), (2, 1))


def test_dice_in_a_line_are_rolled_and_kept_in_the_journal(player, hero, dice):
    dice.append(4)
    note(player, hero, "lose 1d6+1 Life Points from the fall")
    entry = hero.journal.last()
    assert state(hero)["life"] == 9
    assert [roll.faces for roll in entry.rolls] == [(4,)]
    assert entry.reason == "from the fall"


def test_g2_a_gain_stops_at_the_initial_score_unless_that_moves_too(player, hero):
    note(player, hero, "-1 Skill, +3 Skill")
    assert state(hero)["skill"] == 10
    note(player, hero, "+1 initial Skill")
    assert fresh(hero).hero.skill_initial == 11


def test_a_condition_comes_and_goes(player, hero):
    note(player, hero, "poisoned")
    assert fresh(hero).conditions == ("Poisoned",)
    note(player, hero, "-Poisoned")
    assert fresh(hero).conditions == ()


def test_a_crusader_loses_hit_points_and_gains_faith_for_a_reason(player):
    odo = CrusaderFactory(owner=player.user)
    faith = fresh(odo).crusader.faith
    assert "only with a reason" in note(player, odo, "+1 Faith")
    assert "but not Dexterity" in note(player, odo, "-1 Dexterity")
    note(player, odo, "-3 HP, +1 Faith for sparing a foe, 5 arrows")
    assert fresh(odo).crusader.wounds == 3
    assert fresh(odo).crusader.faith == faith + 1
    assert pack(odo) == [("Arrow", 5)]


def test_in_a_group_a_player_may_lose_and_only_the_referee_gives(gamebook_group):
    group = gamebook_group
    assert "referee" in note(group.player, group.ann, "-¥5, Brass key")
    assert fresh(group.ann).money == 60
    note(group.player, group.ann, "-¥5")
    group.referee.do(group.url, "line", who=group.everyone, line="¥15, Brass key")
    assert fresh(group.ann).money == 70
    assert pack(group.bob) == [("Brass key", 1), ("Sword", 1)]


PIECES = [*"+-¥$,;:.x×d0139 ", "Meal", "lose ", " and ", "all ", "Life", "initial ", " for "]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        phrases = read_line(text, ["Meal"])
    except RuleError:
        return
    assert all(phrase.name or phrase.kind == "money" for phrase in phrases)
