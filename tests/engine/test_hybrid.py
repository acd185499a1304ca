import pytest

from rules.engine.encounters import Comparison, Special
from rules.engine.errors import RuleError
from rules.engine.items import Bane, Gear, Slot
from tests.engine.table import PACK, PLATE, SWORD, Table, encounter, foe, hero

GOBLIN = foe("Goblin", skill=6, life=6, damage=None)


def fight(heroes, foes):
    return Table.gamebook("hybrid", heroes, foes)


def result(table):
    return table.events_of("table_read")[0].result


def test_g24_the_goblin():
    table = fight(hero(skill=9), encounter(GOBLIN)).do("fight", 2, 2)
    assert result(table) == 7
    assert table.lives == [10, 2]
    table.do("fight", 3, 3)
    assert result(table) == 9
    assert table.lives == [7, 0]
    assert table.outcome == "won"


def test_g25_g28_k_kills_all_remaining_foes():
    table = fight(hero(skill=17), PACK).do("fight", 6, 6)
    assert result(table) == 15
    assert table.lives == [14, 0, 0, 0]
    assert table.outcome == "won"


def test_g25_g26_armour_does_not_stop_a_k():
    table = fight(hero(PLATE, skill=8), encounter(foe(skill=14))).do("fight", 1, 2)
    assert result(table) == -3
    assert table.state.last_column.result == -1
    assert table.lives == [0, 10]
    assert table.outcome == "lost"


def test_g26_armour_comes_off_the_loss_and_weapon_damage_is_not_used():
    table = fight(hero(PLATE, SWORD, skill=9), encounter(GOBLIN)).do("fight", 1, 1)
    assert result(table) == 5
    assert table.lives == [11, 3]


def test_g27_g28_a_strength_check_counts_for_its_round():
    table = fight(hero(skill=13, strength=12), PACK).do("check", 2, 3, 4, 6, 5)
    assert result(table) == 11
    assert table.lives == [12, 0, 6, 12]
    assert table.hero.strength == 11
    assert table.state.next_ratio.value == 1


def test_g27_a_tie_fails():
    assert result(fight(hero(skill=13, strength=12), PACK).do("check", 4, 4, 4, 6, 5)) == 9


def test_g27_no_check_without_strength():
    with pytest.raises(RuleError, match="no Strength left"):
        fight(hero(strength=0), PACK).do("check")


@pytest.mark.parametrize(("dogs", "skill"), [(0, 11), (1, 12), (2, 14), (3, 17)])
def test_g28_a_group_made_of_separate_foes(dogs, skill):
    group = encounter(*[foe("Dog", skill=7)] * dogs, foe("Huntsman", skill=11))
    assert fight(hero(), group).state.group_skill.value == skill


def test_g28_a_group_needs_a_skill_for_each_number_left():
    with pytest.raises(RuleError, match="2 Skills for 3 foes"):
        fight(hero(), encounter(*PACK.foes, group_skills=(12, 10)))


def test_g15_falling_with_the_last_foe_is_a_loss():
    table = fight(hero(skill=9, life=3), encounter(GOBLIN)).do("fight", 4, 4)
    assert table.outcome == "won"
    table = fight(hero(skill=9, life=2), encounter(GOBLIN)).do("fight", 4, 4)
    assert table.lives == [0, 0]
    assert table.outcome == "lost"


@pytest.mark.parametrize(
    ("comparison", "at", "effect", "lives"),
    [
        ("at_most", 7, {"hero_loses": 2}, [8, 2]),
        ("at_most", 6, {"hero_loses": 2}, [10, 2]),
        ("at_least", 7, {"foe_loses": 1}, [10, 1]),
        ("at_least", 8, {"foe_loses": 1}, [10, 2]),
        ("exactly", 7, {"foe_dies": True}, [10, 0]),
        ("exactly", 6, {"foe_dies": True}, [10, 2]),
    ],
)
def test_g29_special_results(comparison, at, effect, lives):
    special = Special(comparison=Comparison(comparison), result=at, **effect)
    table = fight(hero(skill=9), encounter(GOBLIN, specials=(special,))).do("fight", 2, 2)
    assert table.lives == lives


def test_g29_a_condition_is_taken_once():
    poison = Special(comparison=Comparison.AT_MOST, result=7, condition="Poisoned")
    table = fight(hero(skill=9), encounter(GOBLIN, specials=(poison,)))
    assert table.do("fight", 2, 2).do("fight", 2, 2).hero.conditions == ("Poisoned",)


def test_g26_a_special_weapon_changes_skill_and_damage():
    bane = Gear(name="Bane", slot=Slot.WEAPON, bane=Bane("goblin", skill=2, damage=1))
    table = fight(hero(bane, skill=7), encounter(GOBLIN)).do("fight", 2, 2)
    assert result(table) == 7
    assert table.lives == [10, 1]
