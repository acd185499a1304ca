import pytest

from rules.engine.encounters import Band
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from tests.engine.table import (
    CHAIN,
    HUNTSMAN,
    LEATHER,
    ORC,
    PLATE,
    SHIELD,
    SWORD,
    Table,
    encounter,
    foe,
    hero,
    stage,
)


def fight(heroes, foes):
    return Table.gamebook("alternative", heroes, foes)


def test_g23_the_orc():
    assert fight(hero(SWORD), ORC).do("fight", 3, 4).lives == [14, 7]
    assert fight(hero(), ORC).do("fight", 3, 3).lives == [11, 10]


def test_g23_bare_hands_cannot_beat_the_orc():
    table = fight(hero(), ORC).do("fight", 6, 6)
    assert table.lives == [14, 10]
    assert driver.unbeatable(table.state) == ["Orc"]


def test_a_foe_out_of_reach_for_now_is_not_unbeatable():
    assert driver.unbeatable(fight(hero(SWORD), HUNTSMAN).state) == []


@pytest.mark.parametrize(
    ("gear", "loss"), [([], 5), ([LEATHER], 3), ([CHAIN], 3), ([PLATE], 1), ([SHIELD], 5)]
)
def test_g22_armour_counts_once_for_each_hit(gear, loss):
    assert fight(hero(*gear), HUNTSMAN).do("fight", 1, 3).lives == [14 - loss, 12, 6]


def test_g21_a_new_stage_when_a_foe_falls():
    table = fight(hero(SWORD), HUNTSMAN)
    assert table.do("fight", 4, 5).lives == [14, 12, 2]
    assert table.do("fight", 4, 4).lives == [11, 12, 2]
    assert table.do("fight", 5, 5).lives == [11, 12, 0]
    assert table.do("fight", 4, 4).lives == [11, 8, 0]


def test_g20_a_band_can_do_a_fixed_amount():
    hag = encounter(foe(), stages=(stage([0], Band(low=2, high=12, target=0, foe_loses=3)),))
    assert fight(hero(SWORD), hag).do("fight", 1, 1).lives == [14, 7]


def test_g20_a_foe_without_bands_is_fought_in_standard():
    table = fight(hero(), encounter(foe()))
    assert table.state.system == "standard"
    assert table.notices == ["no_bands"]


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        ([(2, 6), (8, 12)], "A roll of 7 has no band"),
        ([(2, 7), (7, 12)], "A roll of 7 has more than one band"),
        ([(1, 12)], "outside 2 to 12"),
        ([(12, 2)], "runs backwards"),
    ],
)
def test_g20_bands_cover_two_to_twelve(ranges, cause):
    bands = [Band(low=low, high=high, target=0) for low, high in ranges]
    with pytest.raises(RuleError, match=cause):
        fight(hero(), encounter(foe(), stages=(stage([0], *bands),)))


def test_g21_every_set_that_can_be_reached_needs_a_stage():
    with pytest.raises(RuleError, match="no bands for when Huntsman stands alone"):
        fight(hero(), encounter(*HUNTSMAN.foes, stages=HUNTSMAN.stages[:1]))


def test_g15_stalemate():
    bands = Band(low=2, high=6, hero_loses=2), Band(low=7, high=12, target=0, modifier=-1)
    assert fight(hero(PLATE), encounter(foe(), stages=(stage([0], *bands),))).outcome == "stalemate"


def test_g30_heroes_take_rounds_in_turn():
    table = fight([hero(SWORD), hero(id="ally")], ORC).do("fight", 3, 4)
    with pytest.raises(RuleError, match="not your turn"):
        table.do("fight", 3, 4)
    assert table.do("fight", 1, 1, actor="ally").lives == [14, 11, 7]
    assert table.prompt.actor == "hero"
