import pytest

from characters.models import Character
from tests.characters.helpers import fresh
from tests.combat.arena import lives
from tests.factories import FightFactory, HeroFactory
from tests.pages import attributes_of, text_of


@pytest.fixture
def hero(player):
    hero = HeroFactory(owner=player.user, gear=["Sword"], strength=10)
    player.do(hero.get_absolute_url(), "dice", own="yes")
    return hero


def test_it_asks_and_marks_the_faces_in_the_journal(player, hero):
    url = hero.get_absolute_url()
    assert "Roll 3 dice" in player.do(url, "check", score="strength")
    assert fresh(hero).hero.strength == 10
    assert "9 against 10" in player.do(url, "check", score="strength", faces="333")
    assert "Typed in" in player.read(url + "journal/")


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("33", "1 more face"), ("3 3 3 3", "1 face too many"), ("337", "not 7"), ("3,x,3", "“x”")],
)
def test_the_faces_must_fit_the_dice_asked_for(player, hero, faces, cause):
    url = hero.get_absolute_url()
    response = player.post(url, player.form(url, "check"), score="strength", faces=faces)
    assert cause in text_of(response)
    assert faces in attributes_of(response, "input[autofocus]", "value")
    assert fresh(hero).version == hero.version


def test_a_round_asks_for_each_roll_and_haven_can_roll_the_rest(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    assert "Goblin: attack" in player.do(url, "choose", choice="fight", faces=["112"])
    dice.extend([6, 6, 5])
    player.do(url, "choose", choice="fight", faces=["112", ""], roll_rest="yes")
    assert lives() == [12, 6]
    assert [roll.typed for roll in hero.journal.last().rolls] == [True, False]


def test_the_wizard_takes_them_too(player, hero):
    url = player.post("/characters/new/", game="gamebook").request["PATH_INFO"]
    player.do(url, "roll", name="Bran", faces=["1 1", "123", "456", "666"])
    stats = Character.objects.get(name="Bran").hero
    assert stats.life == 8
    assert stats.psi == 6
    assert stats.strength == 15
    assert stats.skill == 18


@pytest.mark.parametrize(
    ("code", "faces", "said"),
    [
        ("1D(1-4)", ["6", "5", "2"], "1D(1-4): 2"),
        ("%D", ["00"], "%D: 100"),
        ("1da", [], "not a die code"),
    ],
)
def test_the_tray_rolls_any_code(player, hero, code, faces, said):
    assert said in player.do(hero.get_absolute_url(), "tray", code=code, faces=faces)
