from combat.models import Fight
from tests.characters.helpers import buy, fresh, pack
from tests.combat.arena import latest_fight, lives
from tests.factories import CrusaderFactory, FightFactory, HeroFactory

MISS = [1, 1, 2, 6, 6, 5]


def test_changes_are_undone_step_by_step_back_to_the_finished_character(player):
    hero = HeroFactory(owner=player.user, gear=["Club"])
    buy(hero, "Sword", "Rope")
    url = hero.get_absolute_url() + "journal/"
    assert "Undid: Bought Rope" in player.do(url, "undo")
    assert pack(hero) == [("Club", 1), ("Sword", 1)]
    assert fresh(hero).money == 55
    player.do(url, "undo")
    assert "nothing left to undo" in player.do(hero.get_absolute_url(), "undo")
    assert pack(hero) == [("Club", 1)]
    assert fresh(hero).money == 95


def test_the_journal_says_who_and_why(player):
    url = HeroFactory(owner=player.user).get_absolute_url()
    player.do(url, "money", amount=5, way=-1, reason="The ferry")
    said = player.read(url + "journal/")
    assert f"Spent ¥5. The ferry Purse ¥100 → ¥95 {player.user.username}" in said


def test_rounds_and_the_fight_itself_are_undone(player, dice):
    hero = HeroFactory(owner=player.user, life=4)
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS * 2)
    for _ in range(2):
        player.do(url, "choose", choice="fight")
    assert "You: 2 of 4" in player.do(url, "undo")
    assert latest_fight().outcome == ""
    assert lives() == [2, 6]
    assert fresh(hero).fighting
    player.do(url, "undo")
    assert "Choose a fight" in player.do(url, "undo")
    assert Fight.objects.count() == 0
    assert fresh(hero).hero.life == 4


def test_a_broken_weapon_is_mended_by_undo(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Knife", "Knife"])
    dice.extend([6, 1, 1, 1, 1])
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    player.do(url, "choose", choice="attack")
    player.do(url, "undo")
    assert list(odo.possessions.values_list("quantity", "broken", "used")) == [(2, False, 0)]
