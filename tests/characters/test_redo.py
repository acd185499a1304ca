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


def test_something_passed_on_is_redone_for_both_or_for_neither(gamebook_group):
    ann, bob = gamebook_group.ann.get_absolute_url(), gamebook_group.bob.get_absolute_url()
    gamebook_group.player.do(ann, "give", to=gamebook_group.bob.pk, amount=10)
    gamebook_group.referee.do(ann, "undo")
    gamebook_group.referee.do(bob, "redo")
    assert fresh(gamebook_group.ann).money == 50
    assert fresh(gamebook_group.bob).money == 70
    gamebook_group.referee.do(ann, "undo")
    gamebook_group.fellow.do(bob, "money", amount=1, way=-1)
    assert "Bob has changed since" in gamebook_group.referee.do(ann, "redo")
    assert fresh(gamebook_group.ann).money == 60
    assert fresh(gamebook_group.bob).money == 59


def test_a_player_redoes_their_own_undo_but_not_the_referees(gamebook_group):
    url = gamebook_group.ann.get_absolute_url()
    gamebook_group.player.do(url, "money", amount=5, way=-1)
    gamebook_group.player.do(url, "undo")
    assert "Redid" in gamebook_group.player.do(url, "redo")
    gamebook_group.referee.do(url, "undo")
    assert "Only the referee can redo" in gamebook_group.player.do(url, "redo")


def test_a_referee_undoes_and_redoes_a_move_and_the_phones_are_told(gamebook_group, dice):
    url = gamebook_group.start_fight(**OGRE)
    dice.extend([1, 1, 2, 1, 1, 2, 6, 6, 5])
    for visitor in (gamebook_group.player, gamebook_group.fellow):
        visitor.do(url, "choose", choice="fight")
    assert "Undo Round 1" in gamebook_group.referee.read(url)
    assert "Redo Round 1" in gamebook_group.referee.do(url, "undo")
    assert gamebook_group.lives == [14, 14, 20]
    assert "The referee took back round 1." in gamebook_group.player.read(url)
    assert "The referee took back" not in gamebook_group.referee.read(url)
    gamebook_group.referee.do(url, "redo")
    assert gamebook_group.lives == [11, 14, 20]
    assert fresh(gamebook_group.ann).hero.life == 11


def test_another_move_ends_redo(gamebook_group, dice):
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.player.do(url, "choose", choice="fight")
    gamebook_group.referee.do(url, "undo")
    gamebook_group.fellow.do(url, "choose", choice="fight")
    assert "nothing to redo" in gamebook_group.referee.do(url, "redo")


def test_only_its_player_is_told_what_the_referee_undid(gamebook_group):
    url = gamebook_group.ann.get_absolute_url()
    gamebook_group.player.do(url, "note", text="I have the key")
    gamebook_group.referee.do(url, "undo")
    assert "The referee took back: Noted: I have the key" in gamebook_group.player.read(
        gamebook_group.url
    )
    assert "The referee took back a change to Ann." in gamebook_group.fellow.read(
        gamebook_group.url
    )
    assert "the key" not in gamebook_group.fellow.read(gamebook_group.url)
