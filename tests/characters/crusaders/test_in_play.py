import pytest
from django.db import IntegrityError

from characters.models import Character, CharacterGift
from characters.services.sheets import build_sheet
from tests.characters.helpers import code_of, fresh, key_of, pack
from tests.factories import CrusaderFactory
from tests.pages import attributes_of


@pytest.fixture
def odo(player):
    return CrusaderFactory(owner=player.user, gear=["Healing herbs", "Day's rations"])


@pytest.fixture
def elf(player):
    elf = CrusaderFactory(owner=player.user, age="Adult", race="Elf")
    for _ in range(2):
        player.do(elf.get_absolute_url(), "level")
    return elf


@pytest.fixture
def do(player):
    return lambda character, action, **data: player.do(character.get_absolute_url(), action, data)


def life(character):
    return build_sheet(fresh(character)).life


@pytest.mark.parametrize(
    ("subject", "against", "faces", "verdict"),
    [
        ("Strength", {"difficulty": 10}, [4, 5], "10 against 10, a failure"),
        ("Swimming", {"against": "9"}, [3, 3, 3], "10 against 9, a success"),
        ("Strength", {"against": "1D+1"}, [1, 2, 2], "4 against 3, a success"),
    ],
)
def test_c18_a_check_must_exceed(do, odo, dice, subject, against, faces, verdict):
    dice.extend(faces)
    assert verdict in do(odo, "check", subject=subject, **against)


def test_c19_c32_a_counter_roll_adds_resistance_and_faith(do, elf):
    do(elf, "faith", change=4, reason="A vigil")
    said = do(elf, "counter", effect="charm", attribute="perception", difficulty=10)
    assert "(3D+2 + 3D + 1 = 7D)" in said
    assert "(3D+2 + 1 = 4D)" in do(
        elf, "counter", effect="magic", attribute="perception", difficulty=6
    )


def test_c17_healing_heals_once_a_day(do, odo, dice):
    do(odo, "points", amount=10, way=-1)
    dice.extend([4, 4, 4, 5])
    assert "Healed 5" in do(odo, "gift", subject="Healing", difficulty=10)
    assert "allows no more today" in do(odo, "gift", subject="Healing", difficulty=10)
    assert "1 left today" in do(odo, "time", amount=24, way=-1)
    assert life(odo) == 14


def test_c16_faith_moves_with_a_reason_and_shows_its_course(do, odo, player):
    assert "only with a reason" in do(odo, "faith", change=2)
    do(odo, "faith", deed="Sparing a beaten foe")
    assert "you are Fallen away: no gifts" in do(odo, "faith", change=-12, reason="Despair")
    charts = attributes_of(player.get(odo.get_absolute_url()), "svg.chart", "aria-label")
    assert "Faith has gone 0, 2, -10" in charts
    assert "allows no gifts" in do(odo, "gift", subject="Healing", difficulty=6)


def test_c31_illusion_is_spent_and_comes_back(do, elf):
    assert "1 of 3 sq ft left today" in do(elf, "illusion", size=2)
    assert "Only 1 sq ft" in do(elf, "illusion", size=2)
    assert "3 of 3 sq ft left today" in do(elf, "time", amount=24, way=1)


@pytest.mark.parametrize(("roll", "result"), [(30, "sees through it"), (31, "is fooled")])
def test_c31_an_observer_tries_to_see_through(do, elf, dice, roll, result):
    dice.append(roll)
    assert result in do(elf, "see_through", perception="3D+2")


def test_c13_rest_heals_and_supplies_are_used_up(do, odo, dice):
    do(odo, "points", amount=12, way=-1)
    do(odo, "time", amount=17, way=1)
    assert life(odo) == 13
    dice.append(4)
    for name in ("Healing herbs", "Day's rations"):
        do(odo, "use", item=key_of(odo, name))
    assert life(odo) == 17
    assert pack(odo) == []


def test_c20_a_level_brings_hit_points_a_pick_and_traits(player, elf):
    said = player.read(elf.get_absolute_url())
    assert all(shown in said for shown in ("24 of 24", "Spend 8 more picks", "fooling 3 senses"))


def test_c14_c15_a_power_names_its_source_and_is_never_demonic(do, odo):
    power = {"name": "Hex", "attribute": "charisma"}
    assert "Source: This field is required" in do(odo, "power", **power)
    assert "no player character can have" in do(odo, "power", **power, source="demonic")
    assert "Gained Hex, which is apparent" in do(odo, "power", **power, source="apparent")
    with pytest.raises(IntegrityError):
        CharacterGift.objects.update(source="demonic")


def test_c15_a_demonic_item_is_carried_and_never_used(do, odo):
    do(
        odo,
        "weapon",
        name="Black blade",
        quantity=1,
        source="demonic",
        attack="melee",
        damage="9D",
        hands=1,
    )
    assert "never used" in do(odo, "equip", item=key_of(odo, "Black blade"), equipped="yes")
    assert [attack.name for attack in build_sheet(fresh(odo)).build.attacks] == ["Bare hands"]


def test_details_can_be_edited_later(do, odo):
    said = do(
        odo, "details", name="Oda", gender="Female", feet=4, languages=["Greek"], history="New."
    )
    assert all(shown in said for shown in ("Oda", "Female", "4′0″", "Common, Greek", "New."))


def test_a_character_can_be_typed_in_from_paper(visitor):
    visitor.post("/characters/new/", game="crusaders")
    url = f"/characters/{Character.objects.get().pk}/make/"
    visitor.do(url + "era/", "era", era="medieval", from_paper="on")
    visitor.do(url + "background/", "background", profession="Scholar", race="Human", age="Adult")
    attributes = ("strength", "constitution", "intelligence", "perception", "charisma")
    paper = dict.fromkeys(attributes, "2D") | {"dexterity": "4D+1", "aim": "6D", "gifts": ["Mercy"]}
    visitor.do(url + "paper/", "paper", paper, hit_points=31, wounds=4, level=3, faith=5, money=7)
    visitor.do(url + "skills/", "skills", {"skill:Swords": 4, "skill:Axes": 3})
    visitor.do(
        url + "shop/", "buy", item=code_of(Character.objects.get(), "Plate armour"), quantity=1
    )
    said = visitor.do(url + "details/", "details", name="Hild", finish="yes")
    for shown in ("27 of 31", "Aim 6D", "Dodge 4D+1", "Swords +4", "Mercy", "¥7", "Plate"):
        assert shown in said
