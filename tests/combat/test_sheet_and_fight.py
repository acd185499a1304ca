"""What happens in a fight reaches the sheet, and the other way round."""

import pytest

from characters.services.journal import Author
from characters.services.sheets import build_sheet
from combat.models.fights import fighter_id
from combat.services import fights
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Action, Choice
from tests.characters.helpers import fresh, key_of
from tests.combat.arena import latest_fight
from tests.factories import CrusaderFactory, FightFactory, HeroFactory

MISS = [1, 1, 2, 6, 6, 5]
OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}


def in_hand(character):
    return build_sheet(fresh(character)).build.in_hand.name


def test_a_heros_weapon_stays_in_hand_until_the_move_is_undone(player, dice):
    hero = HeroFactory(owner=player.user, gear=["Club", "Sword"])
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS * 2)
    player.do(url, "choose", choice="fight", weapon=key_of(hero, "Sword"))
    assert in_hand(hero) == "Sword"
    player.do(url, "choose", choice="fight", weapon="hands")
    assert in_hand(hero) == "Bare hands"
    for _ in range(2):
        player.do(url, "undo")
    assert in_hand(hero) == "Club"


def test_a_crusaders_weapon_is_in_hand_in_the_next_fight(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Knife", "Battle axe"])
    dice.extend([6, 1, 1, 2])
    url = FightFactory(characters=[odo], foes=["Giant rat"]).get_absolute_url()
    player.do(url, "choose", choice="hold", weapon=key_of(odo, "Battle axe"))
    player.do(url, "leave", outcome="spared")
    dice.extend([6, 1])
    FightFactory(characters=[odo], foes=["Giant rat"])
    assert latest_fight().state.fighters[0].in_hand.name == "Battle axe"


def test_a_potion_is_in_the_log_once_and_in_its_place(player, dice):
    hero = HeroFactory(owner=player.user, gear=["Healing potion"])
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS * 2)
    player.do(url, "choose", choice="fight")
    line = "Aldric Drank Healing potion: +2 Life Points."
    assert f"12 left. Damage 2 {line}" in player.do(url, "use", item=key_of(hero, "Healing potion"))
    assert line in player.read(f"{url}log/")
    player.do(url, "choose", choice="fight")
    assert f"{line} Round 2" in player.read(f"{url}log/")
    assert player.read(f"{url}log/").count(line) == 1
    player.do(url, "undo")
    assert player.read(f"{url}log/").count(line) == 1
    player.do(url, "undo")
    assert line not in player.read(f"{url}log/")


def test_a_correction_is_in_everyones_log_and_a_note_in_nobodys(gamebook_group):
    gamebook_group.set(hide_foes=True)
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.do(
        gamebook_group.url, "correct", who=gamebook_group.ann.pk, number="life", value=9
    )
    gamebook_group.player.do(gamebook_group.ann.get_absolute_url(), "note", text="I have the key")
    for _ in range(2):
        log = gamebook_group.fellow.read(f"{url}log/")
        assert log.count("Ann Corrected Life Points from 14 to 9.") == 1
        assert "the key" not in log
        gamebook_group.referee.do(url, "modifier", who="foe0", modifier=1)


def test_a_deleted_heros_fight_waits_until_they_are_brought_back(player):
    hero = HeroFactory(owner=player.user)
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    form = player.form(url, "choose") | {"choice": "fight"}
    player.do(hero.get_absolute_url(), "delete")
    assert player.post(url, form).status_code == 404
    choice = Choice(fighter_id(hero.pk), Action.FIGHT)
    with pytest.raises(RuleError, match="is deleted"):
        fights.make_choice(latest_fight(), Author(player.user), choice)
    player.post(f"{hero.get_absolute_url()}restore/")
    assert "Round 1" in player.do(url, "choose", choice="fight")
