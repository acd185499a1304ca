import pytest

from rules.engine import rulings
from rules.engine.codes import DieCode
from rules.engine.derived import Derived
from rules.engine.encounters import CrusaderEncounter
from rules.engine.errors import RuleError
from rules.engine.fight.choices import DefenceHabit, FurtherHabit, Tactics
from rules.engine.fight.fighter import Side
from rules.engine.options import Criticals
from rules.engine.systems.crusaders.fighters import Alertness
from rules.engine.terms import Statistic
from tests.engine.table import Table, enemy, warrior, weapon

fight = Table.crusaders
FOES_FIRST = (1, 6)
BOW = weapon("2D", "1D", Statistic.AIM, ammunition="Arrow", shots=2, hands=2)
ARCHER = {"attack": Statistic.AIM, "aim": "3D"}


def passive_foe(armour, **more):
    """A foe that neither defends nor attacks, so that its defence is just its Armour Class."""
    return enemy(armour=armour, **more)


def sums(table, kind):
    return [event.total.value for event in table.events_of(kind)]


def test_c22_equal_totals_miss():
    table = fight(warrior(weapon("3D+2", proficiency=1)), enemy(dodge="3D", armour=3))
    table.do("attack", 3, 4, 5, 4, 4, 4)
    assert sums(table, "attacks") == [15]
    assert sums(table, "defends") == [15]
    assert table.lives == [30, 30]


def test_c24_damage_adds_proficiency_and_zero_is_defeat():
    table = fight(warrior(weapon(proficiency=2)), passive_foe(0, life=9)).do(
        "attack", 1, 2, 3, 3, 4
    )
    assert table.outcome == "won"
    assert table.events_of("falls")[0].dead is False


def test_c24_option_defeat_is_death():
    table = fight(warrior(), passive_foe(0, life=7), defeat_is_death=True).do(
        "attack", 1, 2, 3, 3, 4
    )
    assert table.events_of("falls")[0].dead


def parrying(hero_weapon=None, **options):
    hero = warrior(hero_weapon or weapon("3D+1"), armour=2, alertness=Alertness.EXPECTING)
    foe = enemy(melee="3D", dodge="2D", parry="5D", armour=2)
    return fight(hero, foe, dice=(*FOES_FIRST, 4, 4, 5), **options)


def test_c25_a_parry_earns_a_counter_that_can_only_be_dodged():
    table = parrying().do("parry", 3, 4, 4, 5, 6, 4, 5, 2, 3)
    assert sums(table, "attacks") == [12]
    assert [(d.defence, d.total.value) for d in table.events_of("defends")] == [
        ("parry", 13),
        ("dodge", 11),
    ]
    assert table.lives == [30, 25]
    assert table.prompt.question == "turn"


def test_c23_option_armour_does_not_count_with_a_parry():
    table = parrying(armour_with_parry=False).do("parry", 3, 4, 4, 5, 1, 2)
    assert sums(table, "defends") == [11]
    assert table.lives == [25, 30]
    assert [attack.name for attack in table.events_of("attacks")] == ["Foe"]


@pytest.mark.parametrize("held", [BOW, weapon("1D+2")])
def test_c25_c28_no_counter_without_two_dice_in_close_combat(held):
    table = parrying(held)
    assert table.prompt.offers[1].hint.endswith("a counter needs 2D")
    assert table.do("parry", 3, 4, 4).events_of("attacks") == []


def test_c25_with_a_bow_in_hand_the_counter_is_bare_handed():
    """Hand-to-Hand 3D less 1D rolls 11, against a dodge of 3. Half of a 5 is 3."""
    fists = weapon("3D", "1/2D", Statistic.HAND_TO_HAND, key="hands", name="Bare hands")
    archer = warrior(BOW, fists, alertness=Alertness.EXPECTING)
    table = fight(archer, enemy(melee="3D", dodge="2D"), dice=(*FOES_FIRST, 1, 2, 3))
    table.do("parry", 3, 4, 4, 5, 6, 1, 2, 5)
    assert [attack.weapon for attack in table.events_of("attacks")] == ["Bare hands"]
    assert table.lives == [30, 27]
    assert table.hero.weapon == BOW.key


def test_c23_parry_only_after_trading_blows():
    table = fight(warrior(), enemy(melee="3D"), dice=(*FOES_FIRST, 4, 4, 5))
    assert table.prompt.actions == ["dodge", "flee"]
    assert table.do("dodge", 1, 2, 3, 1, 3, 4).prompt.actions == ["dodge", "parry", "flee"]


@pytest.mark.parametrize(("armour", "damage", "left"), [(3, (2,), 28), (4, (), 30)])
def test_c23_a_surprised_target_has_only_armour(armour, damage, left):
    table = fight(warrior(BOW), enemy(dodge="5D", armour=armour), surprised=Side.FOES)
    table.do("attack", 1, 3, *damage)
    assert table.events_of("defends")[0].defence is None
    assert table.lives == [30, left]


def test_c23_surprise_lasts_one_turn():
    table = fight(warrior(), enemy(dodge="2D"), surprised=Side.FOES).do("hold")
    assert table.do("attack", 1, 1, 2, 3, 3).events_of("defends")[0].defence == "dodge"


def test_c23_a_missile_is_never_parried():
    hero = warrior(alertness=Alertness.EXPECTING)
    table = fight(hero, enemy(**ARCHER), dice=(*FOES_FIRST, 4, 4, 5))
    with pytest.raises(RuleError, match="missile cannot be parried"):
        table.do("parry")


def test_c27_a_charge_adds_the_run_roll():
    table = fight(warrior(weapon("4D", proficiency=1), run="3D+1"), passive_foe(12))
    table.do("charge", 4, 5, 5, 3, 4, 2, 2, 5)
    assert sums(table, "attacks") == [15]
    assert table.lives == [30, 12]
    with pytest.raises(RuleError, match="already in close combat"):
        table.do("hold").do("charge")


def test_c27_no_charge_with_a_missile():
    with pytest.raises(RuleError, match="missile weapon"):
        fight(warrior(BOW, weapon(key="sword")), passive_foe(1)).do("charge")


def test_c28_further_attacks_until_one_fails():
    table = fight(warrior(weapon("4D+1", "1D")), passive_foe(8))
    assert table.do("attack", 2, 3, 3, 4, 1).prompt.question == "further"
    assert table.do("attack", 2, 3, 4, 1).prompt.question == "further"
    table.do("attack", 3, 4)
    assert table.lives == [30, 28]
    assert table.prompt.question == "turn"
    assert table.state.round == 2


def test_c28_a_further_attack_may_take_a_new_target():
    table = fight(warrior(weapon("3D", "1D")), passive_foe(0), passive_foe(0)).do(
        "attack", 1, 2, 3, 4
    )
    assert table.do("attack", 1, 2, 5, target="foe1").lives == [30, 26, 25]


def test_c28_one_die_cannot_charge_or_attack_twice():
    table = fight(warrior(weapon("1D+2", "1D")), passive_foe(0))
    assert "charge" not in table.prompt.actions
    assert table.do("attack", 4, 1).prompt.question == "turn"


def test_c26_a_runner_does_not_strike_back_and_has_a_die_against_missiles():
    table = fight(warrior(armour=1), enemy(**ARCHER), dice=(*FOES_FIRST, 4, 4, 4))
    table.do("flee", 3, 4, 4, 4, 5, 5)
    assert table.notices == ["gets_clear", "running"]
    assert table.prompt.threat == 14
    table.do("dodge", 3, 3, 3, 4)
    assert sums(table, "defends") == [14]
    assert table.lives == [30, 30]
    assert table.outcome == "escaped"


@pytest.mark.parametrize(("chase", "outcome"), [((3, 3, 4), None), ((3, 3, 3), "escaped")])
def test_c26_a_chaser_needs_the_higher_roll(chase, outcome):
    table = fight(warrior(), enemy(melee="3D", run="3D"), dice=(*FOES_FIRST, 1, 2, 3))
    assert table.do("flee", 2, 2, 2, *chase, 2, 3, 4).outcome == outcome
    assert outcome or "charge" not in table.prompt.actions


def test_c26_a_failed_flight_still_costs_the_next_attack():
    table = fight(warrior(), enemy(melee="1D+9"), dice=(*FOES_FIRST, 1))
    table.do("flee", 1, 2, 3, 4, 1)
    assert table.lives == [26, 30]
    assert table.notices == ["loses_attack"]
    assert table.prompt.question == "defence"


@pytest.mark.parametrize(
    ("harm", "dice", "damage"),
    [((), (), 16), ((DieCode(0, 1),), (), 17), ((DieCode(1),), (4,), 20)],
)
def test_c4_c29_c33_a_critical_doubles_all_but_the_iron(harm, dice, damage):
    sword = weapon("2D", "2D", proficiency=1, bonus=2, iron=True)
    table = fight(warrior(sword), passive_foe(10))
    table.play(lambda play: play.update_fighter("foe0", iron_harm=harm))
    assert table.do("attack", 6, 6, 2, 3, *dice).lives == [30, 30 - damage]


def test_c4_a_critical_attack_must_still_beat_the_defence():
    table = fight(warrior(weapon("2D", proficiency=1), weapon(key="other")), passive_foe(13))
    assert table.do("attack", 6, 6).lives == [30, 30]


@pytest.mark.parametrize(("damage", "faces", "left"), [("1D", (6,), 24), ("2D", (6, 6), 0)])
def test_c4_only_two_or_more_sixes_defeat_outright(damage, faces, left):
    assert (
        fight(warrior(weapon("3D", damage)), passive_foe(0)).do("attack", 1, 2, 3, *faces).lives[1]
        == left
    )


def test_c4_a_fumble_misses_and_breaks_the_weapon():
    table = fight(warrior(weapon(), weapon(key="fist", breakable=False)), passive_foe(0))
    table.do("attack", 1, 1, 1)
    assert table.lives == [30, 30]
    assert table.hero.wear.broken == ("weapon",)
    with pytest.raises(RuleError, match="broken"):
        table.do("attack", weapon="weapon")
    assert table.do("attack", 1, 1, 1).hero.wear.broken == ("weapon",)


@pytest.mark.parametrize(("criticals", "marked"), [("flagged", True), ("off", False)])
def test_c4_option_criticals_flagged_or_off(criticals, marked):
    table = fight(warrior(), passive_foe(0), criticals=Criticals(criticals)).do(
        "attack", 1, 1, 1, 6, 6
    )
    assert table.lives == [30, 18]
    assert table.hero.wear.broken == ()
    assert table.events_of("attacks")[0].total.critical == marked


def test_c21_ties_are_rolled_again_and_the_order_outlasts_changes():
    table = fight(warrior(), passive_foe(0), passive_foe(0), dice=(4, 4, 1, 6))
    assert [event.first for event in table.events_of("initiative")] == [None, "foes"]
    table.play(
        lambda play: rulings.bring_in_foes(
            play, CrusaderEncounter(name="More", foes=(passive_foe(0, name="New"),))
        )
    )
    table.play(lambda play: rulings.remove(play, "foe0")).do("hold")
    assert [event.kind for event in table.events] == ["notice", "round_begins", "notice", "notice"]
    assert [notice.name for notice in table.events_of("notice")] == ["hero", "Foe 2", "New"]


def test_removing_the_first_fighter_leaves_the_second_their_turn():
    table = fight([warrior(), warrior(id="ally")], passive_foe(0)).do("hold")
    assert table.play(lambda play: rulings.remove(play, "hero")).prompt.actor == "ally"


def test_c21_option_initiative_each_round():
    table = fight(warrior(), passive_foe(0), initiative_each_round=True).do("hold", *FOES_FIRST)
    assert table.state.round == 2
    assert table.state.first == "foes"


@pytest.mark.parametrize(("parry", "defence"), [("3D", "parry"), ("2D+2", "dodge")])
def test_c21_a_foe_parries_when_that_is_at_least_its_dodge(parry, defence):
    table = fight(warrior(), enemy(dodge="3D", parry=parry)).do("attack", 1, 1, 2, 2, 3, 4)
    table.do("attack", 1, 1, 2, 2, 3, 4)
    assert table.events_of("defends")[0].defence == defence


def test_c21_foes_spread_over_the_party():
    party = [warrior(), warrior(id="ally")]
    table = fight(party, enemy(melee="2D"), enemy(melee="2D"), dice=(*FOES_FIRST, 1, 2))
    assert table.do("dodge", 2, 3, 4, 1, 2).prompt.actor == "ally"


def test_c22_each_shot_uses_ammunition():
    table = (
        fight(warrior(BOW, weapon(key="sword")), passive_foe(11))
        .do("attack", 1, 2)
        .do("attack", 1, 2)
    )
    assert table.hero.wear.spent == ("Arrow", "Arrow")
    with pytest.raises(RuleError, match="no ammunition"):
        table.do("attack", weapon="weapon")


def test_c22_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    hero = warrior(
        weapon(), weapon(key="spear", hands=2), armour=2, armour_without_shield=Derived()
    )
    table = fight(hero, passive_foe(9))
    assert table.hero.armour_class.value == 2
    assert table.do("attack", 1, 2, 3, weapon="spear").hero.armour_class.value == 0


def test_standing_choices_answer_for_the_player():
    table = fight(warrior(weapon("3D", "1D")), enemy(melee="2D"))
    table.standing = {"hero": Tactics(defence=DefenceHabit.DODGE, further=FurtherHabit.NEVER)}
    table.do("attack", 1, 2, 3, 4, 1, 2, 2, 3, 4)
    assert table.lives == [30, 26]
    assert table.prompt.question == "turn"


def test_a_fight_in_which_nobody_can_hit_is_a_stalemate():
    assert fight(warrior(armour=20), enemy(melee="3D", armour=18)).outcome == "stalemate"


def test_so_is_one_in_which_no_hit_can_do_damage():
    assert fight(warrior(), enemy(melee="9D", damage="1D-10", armour=99)).outcome == "stalemate"


def test_a_character_falls_back_on_their_best_weapon():
    hero = warrior(weapon(), weapon(damage="1D", key="club"), weapon(damage="2D+1", key="sword"))
    assert fight(hero, passive_foe(0)).do("attack", 1, 1, 1).prompt.weapon == "sword"
