from contextlib import suppress
from random import Random

import pytest

from rules.engine import rulings
from rules.engine.dice import RandomDice
from rules.engine.encounters import CrusaderEncounter
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.choices import Tactics
from rules.engine.fight.state import Play
from rules.engine.systems.crusaders.fighters import Alertness
from tests.engine.table import (
    HUNTSMAN,
    ORC,
    PACK,
    SWORD,
    Table,
    encounter,
    enemy,
    foe,
    hero,
    warrior,
)


def test_a_modifier_counts_in_every_system():
    def favoured(table):
        return table.play(lambda play: rulings.set_modifier(play, "hero", 2))

    standard = favoured(Table.gamebook("standard", hero(SWORD), encounter(foe())))
    assert standard.do("fight", 1, 1, 1, 6, 6, 6).events_of("swing")[0].total.value == 15
    hybrid = favoured(Table.gamebook("hybrid", hero(SWORD), encounter(foe())))
    assert hybrid.do("fight", 1, 2).events_of("table_read")[0].result == 7
    assert favoured(Table.gamebook("alternative", hero(SWORD), ORC)).do("fight", 2, 3).lives == [
        14,
        7,
    ]
    crusaders = favoured(Table.crusaders(warrior(), enemy(armour=7)))
    assert crusaders.do("attack", 1, 2, 3, 2, 3).lives == [30, 25]


def test_g28_a_newcomer_adds_to_a_groups_own_skill():
    table = Table.gamebook("hybrid", hero(SWORD), PACK)
    assert (
        table.play(
            lambda play: rulings.bring_in_foes(play, encounter(foe()))
        ).state.group_skill.value
        == 17
    )


def test_g21_each_newcomer_adds_only_its_own_stages_and_waits_its_turn():
    table = Table.gamebook("alternative", hero(SWORD), ORC)
    for _ in range(5):
        table.play(lambda play: rulings.bring_in_foes(play, ORC))
    assert len(table.state.stages) == 6
    table.play(lambda play: rulings.wound(play, "foe0", None))
    assert table.do("fight", 6, 6).lives == [14, 0, 7, 10, 10, 10, 10]


def test_c23_one_who_is_surprised_in_mid_blow_has_no_defence():
    table = Table.crusaders(warrior(), enemy(melee="1D"), dice=(1, 6, 4))
    assert table.play(
        lambda play: rulings.set_alertness(play, "hero", Alertness.SURPRISED), 5
    ).lives == [25, 30]


@pytest.mark.parametrize("system", ["standard", "alternative", "hybrid", "crusaders"])
@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_ruled_the_fight_is_over_or_asks_someone(system, seed):
    random = Random(seed)
    if system == "crusaders":
        more = CrusaderEncounter(name="More", foes=(enemy(melee="3D", dodge="2D", run="3D"),))
        make, state = (
            warrior,
            Table.crusaders([warrior(), warrior(id="ally")], *more.foes * 2).state,
        )
    else:
        more = ORC
        make, state = hero, Table.gamebook(system, [hero(SWORD), hero(SWORD, id="ally")], ORC).state
    for _ in range(100):
        if state.outcome():
            break
        prompt, who = random.choice(driver.open_prompts(state)), random.choice(state.fighters).id
        usual = (driver.choose, state.suggest(prompt, Tactics()))
        step, *arguments = random.choice(
            [
                *[usual] * 12,
                (rulings.remove, who),
                (rulings.wound, who, random.choice([3, None])),
                (rulings.break_weapon, who),
                (rulings.set_modifier, who, random.randint(-9, 9)),
                (rulings.set_alertness, who, random.choice(list(Alertness))),
                (rulings.bring_in_foes, more),
                (rulings.bring_in_hero, make(id=f"hero{len(state.fighters)}")),
            ]
        )
        play = Play(state, RandomDice(random))
        with suppress(RuleError if step is not driver.choose else ()):
            step(play, *arguments)
            state = play.state
        assert state.outcome() or driver.open_prompts(state)
        assert len(
            {fighter.name for fighter in state.fighters if not fighter.on_party_side}
        ) == sum(not f.on_party_side for f in state.fighters)


def test_g21_where_a_ruling_leaves_no_stage_the_nearest_serves():
    table = Table.gamebook("alternative", hero(SWORD), ORC)
    table.play(lambda play: rulings.bring_in_foes(play, HUNTSMAN))
    for gone in ("foe1", "foe0"):
        table.play(lambda play, gone=gone: rulings.remove(play, gone))
    assert table.do("fight", 6, 6).lives == [14, 10, 12, 2]


DRAGON = encounter(foe("Dragon", skill=30))


@pytest.mark.parametrize(
    ("first", "second", "skills"),
    [(PACK, DRAGON, [36, 33, 31, 30]), (DRAGON, PACK, [36, 14, 12, 11])],
)
def test_g28_a_group_and_a_greater_foe_go_by_the_best_living_skill(first, second, skills):
    table = Table.gamebook("hybrid", hero(SWORD), first)
    table.play(lambda play: rulings.bring_in_foes(play, second))
    for place, skill in enumerate(skills):
        assert table.state.group_skill.value == skill
        table.play(lambda play, place=place: rulings.wound(play, f"foe{place}", None))


@pytest.mark.parametrize(
    ("first", "second", "gone", "skill"), [(PACK, DRAGON, [3], 14), (DRAGON, PACK, [1, 2, 3], 30)]
)
def test_g28_those_who_leave_out_of_order_take_their_skill_along(first, second, gone, skill):
    table = Table.gamebook("hybrid", hero(SWORD), first)
    table.play(lambda play: rulings.bring_in_foes(play, second))
    for place in gone:
        table.play(lambda play, place=place: rulings.remove(play, f"foe{place}"))
    assert table.state.group_skill.value == skill


@pytest.mark.parametrize(
    ("removed", "felled", "outcome"),
    [
        (["hero"], ["ally"], "lost"),
        (["hero", "ally"], [], "escaped"),
        (["foe0", "foe1"], [], "fled"),
        (["foe0"], ["foe1"], "won"),
    ],
)
def test_one_who_is_removed_has_neither_escaped_nor_been_beaten(removed, felled, outcome):
    table = Table.gamebook("standard", [hero(), hero(id="ally")], encounter(foe(), foe()))
    for who in removed:
        table.play(lambda play, who=who: rulings.remove(play, who))
    for who in felled:
        table.play(lambda play, who=who: rulings.wound(play, who, None))
    assert table.outcome == outcome


def test_a_foe_ruled_out_in_mid_round_falls_once_and_is_not_struck():
    table = Table.gamebook("standard", hero(SWORD), encounter(foe())).do("fight", 6, 6, 6, 1, 1, 1)
    table.play(lambda play: rulings.wound(play, "foe0", None))
    assert table.outcome == "won"
    assert len(table.events_of("falls")) == 1


def test_g31_a_fight_ended_in_mid_round_holds_back_the_heros_blow_and_names_the_fallen():
    """The first foe misses and is hit; the second fells the ally."""
    table = Table.gamebook(
        "standard", [hero(SWORD), hero(id="ally", life=1)], encounter(foe(), foe())
    )
    table.do("fight", 6, 6, 6).do("fight", *[1] * 3, *[3] * 3, *[6] * 3, actor="ally")
    table.play(lambda play: driver.leave(play, "spared"))
    assert table.lives == [14, 0, 10, 10]
    assert [each.name for each in table.events_of("falls")] == ["ally"]
