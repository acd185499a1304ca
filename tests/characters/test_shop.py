import pytest

from characters.models import Possession
from characters.services import shop
from characters.services.journal import Author, StaleError
from rules.models import Weapon
from tests.characters.helpers import buy, code_of, fresh, key_of, pack
from tests.factories import CrusaderFactory, HeroFactory
from tests.pages import attributes_of, select, text_of


@pytest.fixture
def odo(player):
    return CrusaderFactory(owner=player.user)


def url(character):
    return f"/characters/{character.pk}/shop/"


def trade(player, character, action, name, quantity=1):
    item = (code_of if action == "buy" else key_of)(character, name)
    return player.do(url(character), action, item=item, quantity=quantity)


def test_a_double_click_buys_once_and_a_second_purchase_buys_again(player, odo):
    form = player.form(url(odo), "buy") | {"item": code_of(odo, "Battle axe"), "quantity": 1}
    player.post(url(odo), form)
    assert "already gone through" in text_of(player.post(url(odo), form))
    assert pack(odo) == [("Battle axe", 1)]
    assert fresh(odo).money == 70
    trade(player, odo, "buy", "Battle axe")
    assert pack(odo) == [("Battle axe", 2)]
    assert fresh(odo).money == 40


def test_of_two_requests_that_read_the_same_version_one_wins(player, odo):
    first, second, axe = fresh(odo), fresh(odo), code_of(odo, "Battle axe")
    shop.buy_item(first, Author(player.user, odo.version), axe)
    with pytest.raises(StaleError):
        shop.buy_item(second, Author(player.user, odo.version), axe)
    assert fresh(odo).money == 70


@pytest.mark.parametrize(
    ("quantity", "cause"),
    [
        (101, "costs ¥101, and you have ¥100"),
        (0, "from 1 to 999, not 0"),
        (-1, "from 1 to 999, not -1"),
        (10**30, "from 1 to 999"),
        ("1.5", "Enter a whole number"),
    ],
)
def test_a_bad_purchase_names_its_reason_and_changes_nothing(player, odo, quantity, cause):
    form = player.form(url(odo), "buy") | {"item": code_of(odo, "Club"), "quantity": quantity}
    response = player.post(url(odo), form)
    assert cause in text_of(response)
    assert str(quantity) in attributes_of(response, 'input[aria-label="How many: Club"]', "value")
    assert pack(odo) == []
    assert fresh(odo).money == 100
    assert fresh(odo).version == odo.version


def test_a_player_can_spend_their_last_coin(player, odo):
    trade(player, odo, "buy", "Club", 100)
    assert fresh(odo).money == 0


def test_goods_of_another_era_are_not_sold(player, odo):
    pistol = Weapon.objects.get(name="Pistol").code
    assert "does not sell" in player.do(url(odo), "buy", item=pistol, quantity=1)


def test_a_return_gives_back_what_was_paid(player, odo):
    buy(odo, "Battle axe")
    Weapon.objects.filter(name="Battle axe").update(price=50)
    trade(player, odo, "return", "Battle axe")
    assert pack(odo) == []
    assert fresh(odo).money == 100


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"price_paid": None}, "was not bought"),
        ({"used": 1}, "has been used"),
        ({"broken": True}, "is broken"),
    ],
)
def test_what_cannot_be_returned(player, odo, state, cause):
    buy(odo, "Battle axe")
    Possession.objects.update(**state)
    assert cause in trade(player, odo, "return", "Battle axe")
    assert fresh(odo).money == 70


def test_only_whole_packs_go_back(player, odo):
    trade(player, odo, "buy", "Arrow", 2)
    Possession.objects.update(quantity=37)
    assert "Only Arrow ×20 can be returned" in trade(player, odo, "return", "Arrow", 2)
    trade(player, odo, "return", "Arrow")
    assert "Only whole packs" in trade(player, odo, "return", "Arrow")
    assert pack(odo) == [("Arrow", 17)]
    assert fresh(odo).money == 97


def test_g8_one_item_is_in_use_in_each_slot(player):
    hero = HeroFactory(owner=player.user, gear=["Club", "Sword", "Shield"])
    player.do(url(hero), "equip", item=key_of(hero, "Sword"), equipped="yes")
    assert {str(row) for row in hero.possessions.filter(equipped=True)} == {"Sword", "Shield"}


def test_c10_it_names_the_coin_and_warns_of_what_is_missing(player):
    pilot = CrusaderFactory(owner=player.user, race="Human", era="future")
    assert "¥100 credits" in player.read(url(pilot))
    assert "You have no food, clothing or protection" in player.read(url(pilot))
    buy(pilot, "Mesh suit", "Day's rations")
    assert "You have no clothing." in player.read(url(pilot))


def test_c13_too_much_weight_is_only_a_warning(player, odo):
    said = trade(player, odo, "buy", "Day's fodder", 8)
    assert "You carry 80 lb, and your Strength allows 70 lb" in said


def test_search_shows_what_an_item_would_do(player, odo):
    buy(odo, "Leather armour")
    said = player.read(url(odo) + "?q=CHAIN")
    assert "Armour Class 2 → 4" in said
    assert "Dagger" not in said


def test_the_journal_records_before_and_after(player, odo):
    buy(odo, "Knife")
    entry = odo.journal.last()
    assert entry.author == player.user
    assert entry.summary == "Bought Knife for ¥3."
    assert entry.changes[0].before == {"money": 100}
    assert entry.changes[0].after == {"money": 97}


def test_a_player_never_pays_a_price_that_they_did_not_see(player, odo):
    said = player.do(url(odo), "buy", item=code_of(odo, "Battle axe"), quantity=1, price=12)
    assert "now costs ¥30, not ¥12" in said
    assert fresh(odo).money == 100


@pytest.mark.parametrize(
    ("system", "own", "others"),
    [
        ("standard", "Skill +1 · 1 off each hit", "In Alternative: 1 off each hit."),
        ("alternative", "1 off each hit", "In Standard: Skill +1, 1 off each hit. In Hybrid:"),
    ],
)
def test_g12_goods_show_the_values_of_the_campaigns_system(gamebook_group, system, own, others):
    gamebook_group.set(combat_system=system)
    page = gamebook_group.player.get(f"{gamebook_group.ann.get_absolute_url()}shop/")
    (chainmail,) = (each for each in select(page, ".shelf .what") if "Chainmail" in each.text())
    assert chainmail.css_first("small").text() == own
    assert chainmail.css_first(".other-systems").text().startswith(others)
