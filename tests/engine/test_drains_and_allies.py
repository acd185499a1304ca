"""Allies, and foes that drain or regain, in the Gamebook's systems (G32, G33)."""

import pytest

from rules.engine import rulings
from rules.engine.encounters import one_by_one
from rules.engine.errors import RuleError
from tests.engine.table import SWORD, Table, can, encounter, foe, hero


def wight(text, **more):
    return foe(**{"skill": 9, "damage": 2} | more, abilities=can(text, "gamebook"))


def banded(*foes):
    return encounter(*foes, stages=one_by_one(len(foes), hit_up_to=6, hero_loses=2, modifier=0))


def test_g33_a_hit_drains_skill():
    table = Table.gamebook("standard", hero(), encounter(wight("Drains 1 Skill")))
    table.do("fight", 3, 3, 3, 4, 4, 4)
    assert (table.hero.life, table.hero.in_hand.standard_skill.value) == (12, 9)
    assert [(each.score, each.points) for each in table.hero.wear.drained] == [("skill", 1)]


def test_g33_a_miss_drains_nothing_and_no_score_goes_below_zero():
    table = Table.gamebook("standard", hero(strength=1), encounter(wight("Drains 3 Strength")))
    assert table.do("fight", 4, 4, 3, 4, 4, 4).hero.strength == 1
    assert table.do("fight", 3, 3, 3, 4, 4, 4).hero.strength == 0


@pytest.mark.parametrize(("system", "faces"), [("alternative", (1, 2)), ("hybrid", (3, 4))])
def test_g33_a_round_with_a_loss_is_a_hit_and_like_drains_count_once(system, faces):
    wights = [wight("Drains 1 Strength, Gives Poisoned")] * 2
    table = Table.gamebook(system, hero(), banded(*wights)).do("fight", *faces)
    assert (table.hero.strength, table.hero.conditions) == (11, ("Poisoned",))


@pytest.mark.parametrize(
    ("system", "faces", "left"),
    # A sword does 4. In Hybrid, 6 + 1 is a result of 7, at which the foe loses 4.
    [("standard", (6, 6, 5, 1, 1, 2), 7), ("alternative", (4, 4), 7), ("hybrid", (3, 3), 7)],
)
def test_g33_a_foe_regains_at_the_end_of_the_round(system, faces, left):
    table = Table.gamebook(system, hero(SWORD, strength=0), banded(wight("Regains 1")))
    assert table.do("fight", *faces).lives[1] == left


def test_g32_in_standard_an_ally_rolls_in_the_same_round_and_makes_no_check():
    table = Table.gamebook("standard", hero(), encounter(foe(life=20)))
    guard = foe("Guard", skill=10, damage=3, strength=15)
    table.play(lambda play: rulings.bring_in_ally(play, guard), 6, 6, 5)
    # The hero's 20 ties with the foe's. The guard's 27 hits, and is rolled ahead again.
    table.do("fight", 3, 3, 4, 4, 4, 4, 1, 1, 1)
    assert table.lives == [14, 10, 17]


@pytest.mark.parametrize(
    ("system", "faces", "lives"),
    # In Hybrid both have a ratio of +2: results of 5 (5 and 3) and of 10 (2 and 5).
    [("alternative", (1, 2, 4, 4), [12, 10, 17]), ("hybrid", (1, 2, 4, 4), [9, 8, 12])],
)
def test_g32_elsewhere_an_ally_takes_every_other_round(system, faces, lives):
    table = Table.gamebook(system, hero(), banded(foe(life=20)), allies=[foe("Guard", skill=10)])
    assert table.do("fight", *faces).lives == lives


def test_g32_the_fight_is_lost_with_the_last_players_hero():
    table = Table.gamebook("alternative", hero(life=2), banded(foe()), allies=[foe("Guard")])
    assert table.do("fight", 1, 2).outcome == "lost"


def test_g32_an_ally_needs_what_a_hero_needs():
    with pytest.raises(RuleError, match="no Skill, which an ally needs in Hybrid"):
        Table.gamebook("hybrid", hero(), encounter(foe()), allies=[foe(skill=None)])
