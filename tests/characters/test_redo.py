from characters.services.snapshots import snapshot
from combat.models import Fight
from tests.characters.helpers import buy, fresh, pack
from tests.combat.arena import latest_fight, lives
from tests.factories import FightFactory, HeroFactory

MISS = [1, 1, 2, 6, 6, 5]
OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}


def test_undo_names_the_earlier_change_that_it_would_take_back(player):
    url = HeroFactory(owner=player.user).get_absolute_url()
    player.do(url, "details", name="Aldric", history="Born at the ford.")
    player.do(url, "money", amount=5, way=-1)
    assert "Undid: Spent ¥5. Undo Changed the history. Redo Spent ¥5." in player.do(url, "undo")


def test_redo_brings_back_the_same_dice(player, dice):
    hero = HeroFactory(owner=player.user)
    url = hero.get_absolute_url()
    dice.extend([2, 3, 4])
    player.do(url, "check", score="strength")
    player.do(url, "undo")
    assert "Redid: Strength check: 9 against 12" in player.do(url, "redo")
    assert hero.journal.last().rolls[0].faces == (2, 3, 4)
    assert fresh(hero).hero.strength == 11


def test_changes_are_redone_in_order_and_can_be_undone_again(player):
    hero = HeroFactory(owner=player.user)
    url = hero.get_absolute_url()
    buy(hero, "Club", "Sword", "Rope")
    before = snapshot(fresh(hero))
    for action in ("undo", "undo", "undo", "redo", "redo", "undo", "redo", "redo"):
        player.do(url, action)
    assert snapshot(fresh(hero)) == before
    assert "nothing to redo" in player.do(url, "redo")


def test_a_new_change_ends_redo_but_loses_no_word(player):
    hero = HeroFactory(owner=player.user)
    url = hero.get_absolute_url()
    player.do(url, "details", name="Aldric", history="Born at the ford.")
    player.do(url, "undo")
    buy(fresh(hero), "Rope")
    player.do(url, "undo")
    player.do(url, "redo")
    assert "nothing to redo" in player.do(url, "redo")
    assert pack(hero) == [("Rope", 1)]
    assert "The text that it replaced Born at the ford." in player.read(f"{url}journal/")


def test_a_fight_is_undone_to_nothing_and_redone_to_its_end(player, dice):
    hero = HeroFactory(owner=player.user, life=4)
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS * 2)
    for _ in range(2):
        player.do(url, "choose", choice="fight")
    log = player.read(f"{url}log/")
    for _ in range(3):
        player.do(url, "undo")
    assert not Fight.objects.exists()
    player.do(hero.get_absolute_url(), "redo")
    for _ in range(2):
        player.do(url, "redo")
    assert latest_fight().outcome == "lost"
    assert lives() == [0, 6]
    assert player.read(f"{url}log/") == log


def test_something_passed_on_is_redone_for_both_or_for_neither(quest):
    ann, bob = quest.ann.get_absolute_url(), quest.bob.get_absolute_url()
    quest.player.do(ann, "give", to=quest.bob.pk, amount=10)
    quest.referee.do(ann, "undo")
    quest.referee.do(bob, "redo")
    assert fresh(quest.ann).money == 50
    assert fresh(quest.bob).money == 70
    quest.referee.do(ann, "undo")
    quest.fellow.do(bob, "money", amount=1, way=-1)
    assert "Bob has changed since" in quest.referee.do(ann, "redo")
    assert fresh(quest.ann).money == 60
    assert fresh(quest.bob).money == 59


def test_a_player_redoes_their_own_undo_but_not_the_referees(quest):
    url = quest.ann.get_absolute_url()
    quest.player.do(url, "money", amount=5, way=-1)
    quest.player.do(url, "undo")
    assert "Redid" in quest.player.do(url, "redo")
    quest.referee.do(url, "undo")
    assert "Only the referee can redo" in quest.player.do(url, "redo")


def test_a_referee_undoes_and_redoes_a_move_and_the_phones_are_told(quest, dice):
    url = quest.start_fight(**OGRE)
    dice.extend([1, 1, 2, 1, 1, 2, 6, 6, 5])
    for visitor in (quest.player, quest.fellow):
        visitor.do(url, "choose", choice="fight")
    assert "Undo Round 1" in quest.referee.read(url)
    assert "Redo Round 1" in quest.referee.do(url, "undo")
    assert quest.lives == [14, 14, 20]
    assert "The referee took back round 1." in quest.player.read(url)
    assert "The referee took back" not in quest.referee.read(url)
    quest.referee.do(url, "redo")
    assert quest.lives == [11, 14, 20]
    assert fresh(quest.ann).hero.life == 11


def test_another_move_ends_redo(quest, dice):
    url = quest.start_fight(**OGRE)
    quest.player.do(url, "choose", choice="fight")
    quest.referee.do(url, "undo")
    quest.fellow.do(url, "choose", choice="fight")
    assert "nothing to redo" in quest.referee.do(url, "redo")


def test_only_its_player_is_told_what_the_referee_undid(quest):
    url = quest.ann.get_absolute_url()
    quest.player.do(url, "note", text="I have the key")
    quest.referee.do(url, "undo")
    assert "The referee took back: Noted: I have the key" in quest.player.read(quest.url)
    assert "The referee took back a change to Ann." in quest.fellow.read(quest.url)
    assert "the key" not in quest.fellow.read(quest.url)
