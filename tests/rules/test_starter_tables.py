"""The worked examples that read the starter tables."""

import pytest
from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.creation import gifts_gained, roll_gifts
from rules.engine.crusader import Crusader
from rules.engine.dice import GivenDice
from rules.engine.items import Owned
from rules.engine.ranges import check_cover
from rules.engine.skills import Skill, SkillKind
from rules.engine.terms import Statistic
from rules.models import Age, Armour, CombatResult, Gift, Profession, Race, Rulebook, Weapon
from rules.services.catalogue import TABLES
from rules.services.starters import install_rulebooks
from tests.engine.table import RESULTS

pytestmark = pytest.mark.django_db


def crusader(age, race, profession, *gear, **more):
    return Crusader(
        age=Age.objects.get(name=age).spec(),
        race=Race.objects.get(name=race).spec(),
        profession=Profession.objects.get(name=profession).spec(),
        kit=tuple(
            Owned(name, model.objects.get(name=name).spec(), 1, True) for model, name in gear
        ),
        **more,
    )


def shown(pairs):
    return {name.value: str(value) for name, value in pairs}


def test_c5_c6_the_middle_aged_hobbit_farmer():
    farmer = crusader("Middle-aged", "Hobbit", "Farmer")
    assert list(shown(farmer.attributes).values()) == ["2D+1", "3D+2", "3D", "3D+1", "3D+1", "3D+1"]
    assert farmer.hit_points.value == 19
    assert set(shown(farmer.statistics).values()) == {"3D+2"}


def test_c6_c30_the_elf_scout():
    scout = crusader("Adult", "Elf", "Scout", (Weapon, "Elven bow"))
    assert shown(scout.attributes)["dexterity"] == "3D+2"
    expected = {"aim": "6D+2", "dodge": "4D+1", "run": "4D+2", "melee": "3D+2"}
    assert shown(scout.statistics).items() >= expected.items()
    terms = [("Dexterity", "3D+2"), ("Scout", "+1D"), ("Elf", "+2D")]
    assert scout.statistic(Statistic.AIM).terms == terms
    assert str(scout.in_hand.roll) == "7D+2"


@pytest.mark.parametrize(("level", "aim"), [(1, "4D"), (3, "6D")])
def test_c30_a_centaurs_aim_grows_with_level(level, aim):
    assert shown(crusader("Adult", "Centaur", "Farmer", level=level).statistics)["aim"] == aim


def test_c2_no_attribute_falls_below_one_die():
    giant = crusader("Old", "Giant (20+ ft)", "Warrior")
    frail = replace(
        giant, age=replace(giant.age, attributes=dict.fromkeys(giant.age.attributes, -9))
    )
    assert shown(frail.attributes)["dexterity"] == "1D"


def test_c9_gifts():
    dice = GivenDice([97, 25, 28, 99, 3])
    rolls = roll_gifts([row.spec() for row in Gift.objects.all()], dice)
    assert [gift.name for gift in gifts_gained(rolls)] == ["Healing", "Wisdom"]
    dice.require_all_used()
    check_cover(list(Gift.objects.values_list("low", "high")), 1, 100, "gift")


def test_c13_load_and_languages():
    farmer = crusader("Middle-aged", "Hobbit", "Farmer")
    assert farmer.carrying_limit.value == 70
    assert farmer.extra_languages == 1
    assert crusader("Adult", "Dwarf", "Farmer").native_languages == ["Common", "Dwarvish"]


def test_c22_bare_hands():
    boxing = Skill(name="Boxing", kind=SkillKind.COMBAT, unarmed=True, picks=1)
    fists = crusader("Adult", "Centaur", "Farmer", skills=(boxing,)).in_hand
    assert fists.to_hit == "3D + 1"
    assert str(fists.final_damage) == "1/2D+3"


@pytest.mark.parametrize(("weapon", "armour_class"), [("Mace", 3), ("Spear", 2)])
def test_c22_a_shield_needs_a_free_hand(weapon, armour_class):
    gear = (Armour, "Leather armour"), (Armour, "Wooden shield"), (Weapon, weapon)
    assert crusader("Adult", "Human", "Farmer", *gear).armour_class.value == armour_class


@pytest.mark.parametrize(
    ("race", "harm"), [("Human", ()), ("Half-Elf", (DieCode(0, 1),)), ("Elf", (DieCode(1),))]
)
def test_c29_iron(race, harm):
    assert crusader("Adult", race, "Farmer").iron_harm == harm


def test_c33_c3_dwarven_make_is_a_flat_two():
    farmer = crusader("Adult", "Human", "Farmer", (Weapon, "Dwarven axe"), (Armour, "Dwarven mail"))
    assert str(farmer.in_hand.final_damage) == "2D+4"
    assert farmer.armour_class.value == 6


def test_c31_c32_a_level_three_elf():
    elf = crusader("Adult", "Elf", "Farmer", level=3)
    assert elf.illusion == 3
    assert elf.resistance("charm")[0].value == 9


def test_g24_the_table_is_the_clubs():
    assert [row.spec() for row in CombatResult.objects.all()] == RESULTS


def test_every_starter_row_is_valid():
    for table in TABLES:
        assert table.model.objects.exists() or table.slug == "gamebook-specials"
        table.check_whole(Rulebook.starter(table.game))
        for row in table.model.objects.all():
            row.full_clean(exclude=["column_origins"])


def test_an_edited_table_is_left_alone_at_the_next_start():
    Weapon.objects.filter(name="Knife").update(price=77)
    Armour.objects.all().delete()
    install_rulebooks()
    assert Weapon.objects.get(name="Knife").price == 77
    assert Armour.objects.count() == 0
