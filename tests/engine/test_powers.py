"""Powers, conditions, gifts, allies and morale in C&K (C35-C41)."""

import pytest
from msgspec.structs import replace

from rules.engine import rulings
from rules.engine.abilities import Condition, CounterRoll
from rules.engine.codes import DieCode
from rules.engine.derived import Part, rating
from rules.engine.errors import RuleError
from rules.engine.fight.choices import DefenceHabit, Tactics
from rules.engine.gifts import Aid, GiftEffect, effect_of
from tests.engine.table import Table, can, enemy, warrior, weapon

fight = Table.crusaders
FOES_FIRST = (1, 6)
THREE_DICE = rating("Perception", 9)
BREATH = can("Power: Breath (inborn), Aim 3D, Damage 2D, all, every 3 rounds")
CHARM = can("Power: Charm (demonic), resist charm 14, charmed, once")
CHARMED = Condition("Charmed", repeat=CounterRoll("charm", 14))


def gift(effect, **more):
    return Aid(key="gift", name="Gift", effect=GiftEffect(effect), roll=THREE_DICE, **more)


def give(table, who, condition, *faces):
    return table.play(lambda play: rulings.give_condition(play, who, condition), *faces)


def conditions(table, who="hero"):
    return [(each.name, each.turns) for each in table.state.fighter(who).timed]


def attack_dice(table):
    return [str(event.total.roll.code) for event in table.events_of("attacks")]


def test_c36_one_roll_meets_each_defence_and_the_damage_is_rolled_once():
    party = [warrior(id=name, armour=2) for name in ("ann", "bob", "cy")]
    table = fight(party, enemy(abilities=BREATH), dice=(*FOES_FIRST, 4, 4, 4))
    assert "parry" not in table.prompt.actions
    table.do("dodge", 3, 3, 3, 3, 4, actor="ann")
    table.do("dodge", 4, 3, 3, actor="bob")
    table.do("dodge", 1, 2, 3, actor="cy")
    assert table.lives == [23, 30, 23, 30]
    assert table.prompt.question == "turn"


def test_c36_a_close_attack_on_all_cannot_be_parried_or_followed_up():
    sweep = can("Attack: Tail, Melee 4D, Damage 1D, all")
    table = fight(
        warrior(traded=frozenset({"foe0"})), enemy(abilities=sweep), dice=(1, 6, 4, 4, 4, 3)
    )
    assert table.prompt.actions == ["dodge", "flee"]
    table.do("dodge", 1, 2, 3, 5)
    assert (table.lives, table.prompt.question) == ([25, 30], "turn")


def test_c35_a_power_is_ready_at_the_start_and_then_every_third_round():
    table = fight(warrior(), enemy(abilities=BREATH))
    used = []
    for faces in ([1, 2, 3], [], [], [1, 2, 3]):
        table.do("hold", *faces)
        used.append(len(table.events_of("uses_power")))
        if faces:
            table.do("dodge", 4, 5, 6)
    assert used == [1, 0, 0, 1]


def test_c35_a_power_that_would_change_nothing_gives_way_to_the_first_attack():
    dread = can("Power: Dread (demonic), resist mind 14, afraid")
    table = fight(warrior(), enemy(abilities=dread, melee="1D"), dice=FOES_FIRST)
    table.do("resist", 1, 2).do("hold", 3)
    assert table.prompt.question == "defence"


def test_c37_c32_the_elf_resists_and_the_human_is_charmed():
    elf = warrior(id="elf", counter_rolls={"charm": THREE_DICE.plus(Part("Elf", 3))})
    human = warrior(id="human", perception=THREE_DICE)
    charm = can("Power: Charm (demonic), resist charm 14, charmed, all, once")
    table = fight([elf, human], enemy(abilities=charm), dice=FOES_FIRST)
    table.do("resist", 3, 4, 4, 4, actor="elf").do("resist", 4, 5, 5, actor="human")
    assert (conditions(table, "elf"), conditions(table, "human")) == ([], [("Charmed", None)])


def test_c37_an_attack_carries_its_counter_roll_and_then_goes_on():
    sting = can("Attack: Sting, Melee 3D, Damage 1D, resist magic 10, poisoned 2 for 3 turns")
    table = fight(warrior(), enemy(abilities=sting), dice=(*FOES_FIRST, 4, 4, 5))
    table.do("dodge", 1, 2, 3, 4)
    assert table.prompt.question == "counter_roll"
    table.do("resist", 5, 5, 1, 2)
    assert (conditions(table), attack_dice(table)) == ([("Poisoned", 3)], ["2D"])


def test_c37_a_standing_choice_of_defence_makes_counter_rolls_too():
    table = fight(
        warrior(), enemy(abilities=can("Power: Hex (demonic), resist magic 9, Damage 1D"))
    )
    table.standing = {"hero": Tactics(defence=DefenceHabit.DODGE)}
    assert table.do("hold", 4, 5, 3).lives == [27, 30]


def test_c38_fear_takes_a_die_off_each_attack():
    table = give(fight(warrior(weapon("3D+1", "1D")), enemy()), "hero", Condition("Afraid"))
    assert attack_dice(table.do("attack", 2, 3, 1)) == ["2D+1"]
    assert attack_dice(table.do("attack", 2, 1)) == ["1D+1"]
    assert (table.prompt.question, table.state.round) == ("turn", 2)


def test_c38_poison_works_at_the_start_of_each_turn():
    table = give(fight(warrior(life=5), enemy()), "hero", Condition("Poisoned", 4, 2))
    # It was given in the hero's turn, whose end counts as one of the four.
    assert [table.do("hold").hero.life for _ in range(3)] == [3, 1, 0]
    assert table.outcome == "lost"


def test_c38_three_turns_of_poison_defeat_five_hit_points_before_the_third_is_taken():
    venom = can("Power: Venom (inborn), resist magic 14, poisoned 2 for 3 turns, once")
    table = fight(warrior(life=5), enemy(abilities=venom), dice=FOES_FIRST)
    lives = [
        table.do("resist", 1, 2).hero.life,
        table.do("hold").hero.life,
        table.do("hold").hero.life,
    ]
    assert (lives, table.outcome) == ([3, 1, 0], "lost")


def test_c38_a_foe_regains_up_to_its_full_total_and_stays_down():
    table = fight(warrior(), enemy(life=45, abilities=can("Regains 2")), enemy("Other"))
    table.play(lambda play: rulings.wound(play, "foe0", 1))
    assert table.do("hold").lives[1] == 45
    table.play(lambda play: rulings.wound(play, "foe0", None))
    assert table.do("hold").lives[1] == 0


def test_c38_the_stunned_lose_their_turns_and_defences_and_renewal_does_not_add():
    table = fight(warrior(weapon("1D", "1D")), enemy(dodge="6D", melee="1D"))
    give(give(table, "foe0", Condition("Stunned", 2)), "foe0", Condition("Stunned", 2))
    table.do("attack", 2, 3)
    assert (table.lives, conditions(table, "foe0")) == ([30, 27], [("Stunned", 1)])
    table.do("hold")
    assert conditions(table, "foe0") == []
    assert table.do("hold", 4).prompt.question == "defence"


def test_c38_a_hit_ends_sleep():
    table = give(fight(warrior(), enemy(dodge="6D")), "foe0", Condition("Asleep"))
    assert conditions(table.do("attack", 1, 2, 3, 1, 2), "foe0") == []


def test_c38_a_label_on_the_sheet_has_no_rule():
    table = fight(warrior(conditions=("Afraid", "Stunned")), enemy())
    assert attack_dice(table.do("attack", 1, 2, 3, 1, 2)) == ["3D"]


@pytest.fixture
def charmed():
    """Bob is charmed, and it is Ann's turn. Each has one die to attack with."""
    party = [warrior(weapon("1D", "1D"), id=name, perception=THREE_DICE) for name in ("ann", "bob")]
    party[0] = replace(party[0], aids=(gift("frees"),))
    return give(fight(party, enemy()), "bob", CHARMED)


def test_c38_the_charmed_attack_their_own_side_and_resist_after_the_turn(charmed):
    charmed.do("hold", 5, actor="ann")
    assert (charmed.prompt.actor, charmed.prompt.opponent) == ("ann", "bob")
    charmed.do("dodge", 1, 1, 2, 3, actor="ann")
    assert (charmed.prompt.actor, charmed.prompt.question) == ("bob", "counter_roll")
    charmed.do("resist", 5, 5, 5, actor="bob")
    assert (charmed.lives, conditions(charmed, "bob")) == ([27, 30, 30], [])


def test_c38_the_charmed_resist_after_each_wound_and_are_never_the_usual_target(charmed):
    assert charmed.prompt.target == "foe0"
    charmed.do("attack", 6, 1, 1, 2, 2, actor="ann", target="bob")
    charmed.do("resist", 5, 5, 5, actor="bob")
    assert (charmed.prompt.actor, charmed.prompt.question) == ("bob", "turn")


def test_c38_a_side_that_is_all_charmed_has_lost():
    table = fight(warrior(), enemy(abilities=CHARM), dice=FOES_FIRST).do("resist", 6, 5)
    assert (table.outcome, table.hero.life) == ("lost", 30)


def test_c38_a_fight_in_which_nobody_will_wake_is_a_stalemate():
    table = give(fight(warrior(), enemy()), "foe0", Condition("Asleep"))
    assert give(table, "hero", Condition("Stunned")).outcome == "stalemate"


def test_c38_only_a_kept_condition_outlasts_the_fight():
    table = give(
        give(fight(warrior(), enemy()), "hero", Condition("Afraid")), "hero", Condition("Lame")
    )
    table.play(lambda play: rulings.keep_condition(play, "hero", "lame"))
    assert table.hero.lasting_conditions == ("Lame",)


@pytest.mark.parametrize(("faces", "left"), [((4, 4, 3), []), ((4, 3, 3, 2), [("Charmed", None)])])
def test_c39_faith_must_beat_ten_to_end_a_charm(charmed, faces, left):
    assert conditions(charmed.do("use", *faces, actor="ann", use="gift"), "bob") == left


def test_c39_healing_raises_a_companion_takes_the_turn_and_is_spent():
    healing = gift("heals", heals=DieCode(1), times=2, left=1)
    table = fight([warrior(aids=(healing,)), warrior(id="bob")], enemy())
    table.play(lambda play: rulings.wound(play, "bob", None))
    table.do("use", 4, 4, 3, 2, 5, use="gift")
    assert (table.lives[1], table.prompt.actor) == (7, "bob")
    with pytest.raises(RuleError, match="no use is left"):
        table.do("hold", actor="bob").do("use", use="gift")


def test_c24_c39_healing_does_not_raise_the_dead():
    herbs = Aid(key="herbs", name="Herbs", effect=GiftEffect.HEALS, heals=DieCode(1), left=1)
    table = fight([warrior(aids=(herbs,)), warrior(id="bob")], enemy(), defeat_is_death=True)
    with pytest.raises(RuleError, match="nobody is hurt"):
        table.play(lambda play: rulings.wound(play, "bob", None)).do("use", use="herbs")


@pytest.mark.parametrize(
    ("abilities", "faces", "outcome"),
    [
        ("", (2, 2, 3, 3, 3), "won"),
        ("", (2, 2, 2, 3, 3), None),
        ("Never yields", (6, 6, 5, 1, 2), None),
    ],
)
def test_c39_mercy_is_opposed_by_the_foes_counter_roll(abilities, faces, outcome):
    table = fight(warrior(aids=(gift("spares"),)), enemy(abilities=can(abilities)))
    assert table.do("use", *faces, use="gift").outcome == outcome


def test_c39_discernment_shows_powers_and_sources():
    table = fight(warrior(aids=(gift("reveals"),)), enemy(abilities=CHARM))
    assert table.state.fighter("foe0").known_powers == ()
    table.do("use", 4, 4, 3, use="gift")
    assert table.state.fighter("foe0").known_powers == ("Charm (demonic)",)


@pytest.mark.parametrize(
    ("name", "chosen", "heals", "effect"),
    [
        ("mercy", "", False, "spares"),
        ("Mercy", "ruling", False, "ruling"),
        ("Balm", "", True, "heals"),
        ("Healing", "", False, "ruling"),
        ("Wisdom", "", False, "ruling"),
    ],
)
def test_c39_a_gift_without_the_column_goes_by_its_name(name, chosen, heals, effect):
    assert effect_of(name, chosen, heals=heals) == effect


def test_c40_an_ally_fights_as_a_foe_would_and_does_not_save_a_fallen_party():
    table = fight(warrior(), enemy())
    table.play(lambda play: rulings.bring_in_ally(play, enemy("Monk", melee="2D")))
    table.do("hold", 2, 3, 4, 5, 1)
    assert table.lives == [30, 30, 25]
    assert table.play(lambda play: rulings.wound(play, "hero", None)).outcome == "lost"


def test_c15_no_player_plays_an_ally_with_a_demonic_power():
    with pytest.raises(RuleError, match="demonic"):
        fight(warrior(), enemy()).play(
            lambda play: rulings.bring_in_ally(play, enemy(abilities=CHARM), "hero")
        )


@pytest.mark.parametrize(("faces", "outcome"), [((5, 5), "won"), ((5, 6), None)])
def test_c41_a_foe_at_a_third_tests_its_morale_once(faces, outcome):
    table = fight(warrior(), enemy(), morale=True)
    table.play(lambda play: rulings.wound(play, "foe0", 19))
    assert table.play(lambda play: rulings.wound(play, "foe0", 1), *faces).outcome == outcome
    if not outcome:
        assert table.play(lambda play: rulings.wound(play, "foe0", 1)).outcome is None
