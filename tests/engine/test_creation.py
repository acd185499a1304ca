import pytest

from rules.engine.creation import Gift, gifts_gained, roll_gifts, roll_scores
from rules.engine.dice import GivenDice
from rules.engine.errors import RuleError
from rules.engine.hero import Hero
from rules.engine.items import Gear, Owned, Slot
from rules.engine.skills import Picks, Skill, SkillKind
from tests.engine.table import CHAIN, SHIELD, SWORD


@pytest.mark.parametrize(("faces", "life"), [((1, 1), 8), ((6, 6), 18)])
def test_g1_the_four_attributes(faces, life):
    rolls = roll_scores(GivenDice([*faces, 1, 2, 3, 4, 5, 6, 2, 2, 3]))
    totals = {score: roll.total for score, roll in rolls.items()}
    assert totals == {"life": life, "psi": 6, "strength": 15, "skill": 7}


def test_g13_gear_is_shown_as_a_sum():
    kit = (Owned("a", SHIELD, equipped=True), Owned("b", CHAIN, equipped=True))
    skill = Hero(skill=10, kit=kit).in_hand.standard_skill
    assert skill.worked == "10 + 1 + 1 = 12"


def test_g8_special_items_add_to_the_rest():
    ring = Gear(name="Ring", slot=Slot.SPECIAL, damage=1, standard_skill=2)
    kit = (Owned("a", SWORD, equipped=True), Owned("b", ring, equipped=True), Owned("c", SHIELD))
    arms = Hero(skill=10, kit=kit).in_hand
    assert arms.damage.value == 5
    assert arms.standard_skill.value == 12


def test_c15_a_demonic_item_is_carried_but_never_used():
    blade = Gear(name="Black blade", slot=Slot.WEAPON, damage=9, source="demonic")
    hero = Hero(skill=10, kit=(Owned("a", blade, equipped=True),))
    assert [arms.name for arms in (hero.in_hand, *hero.arms)] == ["Bare hands"] * 2


def test_c9_a_short_table_cannot_roll_for_ever():
    table = [Gift(name="Only", low=1, high=50), Gift(name="Three", low=51, high=100, more_rolls=3)]
    assert [gift.name for gift in gifts_gained(roll_gifts(table, GivenDice([60, 1])))] == ["Only"]
    with pytest.raises(RuleError, match="empty"):
        roll_gifts([], GivenDice([]))


PICKS = Picks({SkillKind.COMBAT: 1, SkillKind.PROFESSION: 0, SkillKind.OTHER: 2}, 1, top_rank=2)


def skill(name, kind, picks, **more):
    return Skill(name=name, kind=SkillKind(kind), picks=picks, **more)


def test_c8_extra_picks_serve_for_any_kind():
    left = PICKS.left_after([skill("Swords", "combat", 2), skill("Riding", "other", 1)])
    assert list(left.by_kind.values()) == [0, 0, 1]
    assert left.extra == 0


@pytest.mark.parametrize(
    ("skills", "cause"),
    [
        (
            [skill("Swords", "combat", 2), skill("Axes", "combat", 1)],
            "1 pick too many.*3 of 1 combat",
        ),
        ([skill("Cooking", "other", 2, racial=True)], "Cooking cannot go above rank 2"),
    ],
)
def test_c8_illegal_picks(skills, cause):
    with pytest.raises(RuleError, match=cause):
        PICKS.check(skills)
