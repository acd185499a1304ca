import pytest

from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.choices import StrengthHabit, Tactics
from rules.engine.items import Bane, Gear, Slot
from tests.engine.table import CHAIN, CLUB, LEATHER, SHIELD, SWORD, Table, encounter, foe, hero

HIT = (6, 6, 5, 1, 1, 2)
"""The hero's dice, then the foe's."""
MISS = (1, 1, 2, 6, 6, 5)


def fight(heroes, *foes, **options):
    return Table.gamebook("standard", heroes, encounter(*foes), **options)


def test_g13_g18_equal_totals_miss_and_offer_no_check():
    table = fight(hero(LEATHER, SHIELD, skill=9), foe(skill=8)).do("fight", 2, 3, 4, 4, 4, 4)
    assert [swing.total.value for swing in table.events_of("swing")] == [20, 20]
    assert table.lives == [14, 10]
    assert table.prompt.question == "round"


@pytest.mark.parametrize(
    ("gear", "check", "damage"),
    [([CLUB], (4, 4, 4), 1), ([CLUB], (3, 4, 4), 5), ([], (4, 4, 4), 0), ([], (3, 4, 4), 2)],
)
def test_g19_strength_check(gear, check, damage):
    table = fight(hero(*gear, strength=12), foe(life=10)).do("fight", *HIT).do("check", *check)
    assert table.lives == [14, 10 - damage]
    assert table.hero.strength == 11
    assert table.prompt.question == "round"


@pytest.mark.parametrize(
    ("gear", "answer", "damage"),
    [([SWORD], ("check", 1, 1, 2), 4), ([SWORD], ("check", 6, 6, 5), 0), ([], ("strike",), 0)],
)
def test_g14_g19_multiply_first_then_take_off_armour(gear, answer, damage):
    table = fight(hero(*gear), foe(life=10, reduction=2)).do("fight", *HIT).do(*answer)
    assert table.lives == [14, 10 - damage]


def test_g14_option_a_hit_always_hurts():
    table = fight(hero(), foe(reduction=2), hits_always_hurt=True).do("fight", *HIT).do("strike")
    assert table.lives == [14, 9]


def test_g13_chainmail_takes_one_off_each_hit():
    assert fight(hero(CHAIN), foe(damage=3)).do("fight", *MISS).lives == [12, 10]


def test_g17_foes_gang_up_and_are_counted_afresh():
    table = fight(hero(SWORD), foe("A", life=4), foe("B"), foe("C"))
    table.do("fight", 3, 4, 4, *[4] * 9, target="foe0")
    assert [swing.total.value for swing in table.events_of("swing")] == [21, 20, 21, 22]
    assert table.do("strike").lives == [11, 0, 10, 10]
    table.do("fight", 3, 4, 4, *[4] * 6)
    assert [(s.name, s.total.value) for s in table.events_of("swing")][1:] == [("B", 20), ("C", 21)]


def test_g15_a_dying_blow_counts_and_the_hero_shows_zero():
    table = fight(hero(SWORD, life=2), foe("A", life=4), foe("B"))
    table.do("fight", 4, 4, 4, 3, 3, 3, 5, 5, 4)
    assert table.lives == [0, 0, 10]
    assert [fall.name for fall in table.events_of("falls")] == ["hero", "A"]
    assert table.outcome == "lost"


def test_g15_surplus_damage_goes_nowhere_and_the_fallen_do_not_act():
    table = fight(hero(SWORD), foe("A", life=1), foe("B")).do("fight", *HIT, 1, 1, 2).do("strike")
    assert table.lives == [14, 0, 10]
    assert [swing.name for swing in table.do("fight", *MISS).events_of("swing")] == ["hero", "B"]


def test_like_foes_are_numbered_and_wounded_apart():
    table = fight(hero(SWORD), *[foe("Goblin", life=6)] * 3)
    table.do("fight", *HIT, 1, 1, 1, 1, 1, 1).do("strike")
    assert [(f.name, f.life) for f in table.state.fighters[1:]] == [
        ("Goblin 1", 2),
        ("Goblin 2", 6),
        ("Goblin 3", 6),
    ]


def test_g15_stalemate_when_nobody_can_be_hurt():
    table = fight(hero(CHAIN, strength=3), foe(damage=1, reduction=1))
    assert table.outcome == "stalemate"
    assert table.notices == ["harmless"]


def test_g15_no_stalemate_while_a_strength_check_could_hurt():
    table = fight(hero(CHAIN, strength=4), foe(damage=1, reduction=1))
    assert table.outcome is None
    assert table.do("fight", *HIT).do("check", 6, 6, 6).outcome == "stalemate"


def test_g19_a_marked_foe_checks_its_strength():
    table = fight(hero(), foe(damage=3, strength=10)).do("fight", *MISS, 3, 3, 3)
    assert table.lives == [9, 10]


def test_g19_no_check_without_strength():
    assert fight(hero(SWORD, strength=0), foe()).do("fight", *HIT).lives == [14, 6]


def test_g12_a_hero_can_change_weapon():
    table = fight(hero(SWORD, spare=[CLUB]), foe()).do("fight", *HIT, weapon="Spiked club")
    assert table.do("strike").lives == [14, 7]
    assert table.hero.wear.used == {"Spiked club"}


@pytest.mark.parametrize(("name", "left"), [("Cave Troll", 4), ("Patroller", 6)])
def test_g26_a_special_weapon_against_certain_foes(name, left):
    slayer = Gear(name="Slayer", slot=Slot.WEAPON, damage=4, bane=Bane("troll", damage=2))
    assert fight(hero(slayer), foe(name)).do("fight", *HIT).do("strike").lives == [14, left]


@pytest.mark.parametrize(
    ("habit", "life", "dice", "left"),
    [
        ("never", 10, (), 6),
        ("always", 4, (6, 6, 6), 2),
        ("wise", 10, (1, 1, 1), 4),
        ("wise", 4, (), 0),
    ],
)
def test_a_standing_choice_answers_the_strength_question(habit, life, dice, left):
    table = fight(hero(SWORD), foe(life=life))
    table.standing = {"hero": Tactics(strength=StrengthHabit(habit))}
    assert table.do("fight", *HIT, *dice).lives == [14, left]


def test_a_run_stops_at_the_named_life_total():
    table = fight(hero(life=14), foe(damage=3))
    table.play(lambda play: driver.run(play, {}, "hero", until_life=8), *MISS, *MISS)
    assert table.lives == [8, 10]
    assert table.outcome is None
    assert table.notices == ["stopped"]


def test_a_run_stops_when_the_hero_falls_outright_and_spares_their_companions():
    table = Table.gamebook("standard", [hero(), hero(id="ally")], encounter(foe(damage=14)))
    table.play(lambda play: driver.run(play, {}, "hero", until_life=7), *[1] * 6, 6, 6, 6)
    assert table.lives == [0, 14, 10]
    assert table.notices[-1] == "stopped"


def test_a_run_in_which_nobody_is_hurt_is_called_a_stalemate():
    table = fight(hero(skill=8), foe(skill=8))
    table.play(lambda play: driver.run(play, {}, "hero", until_life=0), *[3] * 600)
    assert table.outcome == "stalemate"
    assert table.notices == ["quiet"]


@pytest.mark.parametrize("ending", ["escaped", "spared", "surrendered"])
def test_g31_the_story_can_end_a_fight(ending):
    table = fight(hero(), foe()).play(lambda play: driver.leave(play, ending))
    assert table.outcome == ending
    with pytest.raises(RuleError, match="over"):
        table.do("fight")


def test_g30_a_party_rolls_in_one_round_and_foes_spread_out():
    table = fight([hero(SWORD), hero(SWORD, id="ally")], foe("A"), foe("B"), foe("C"))
    assert table.do("fight", 1, 1, 1, actor="ally").events_of("swing") == []
    table.do("fight", *[1] * 3, *[2] * 9)
    assert [(s.target, s.total.value) for s in table.events_of("swing")][2:] == [
        ("hero", 14),
        ("ally", 14),
        ("hero", 15),
    ]


@pytest.mark.parametrize(
    ("answer", "picks", "cause"),
    [("check", {}, "not a choice"), ("fight", {"target": "foe9"}, "target cannot be chosen")],
)
def test_an_illegal_choice_is_refused(answer, picks, cause):
    with pytest.raises(RuleError, match=cause):
        fight(hero(), foe()).do(answer, **picks)


def test_a_foe_needs_damage():
    with pytest.raises(RuleError, match="A has no damage"):
        fight(hero(), foe(damage=None))
