from tests.characters.helpers import fresh, key_of, pack
from tests.combat.arena import arena_url, latest_fight, lives, start_bestiary_fight
from tests.factories import CrusaderFactory, FightFactory
from tests.pages import field_value, text_of

PLAYER_IS_FIRST, FOE_IS_FIRST = [6, 1], [1, 6]
TYPED = {"name": "Thug", "count": 1, "hit_points": 12, "attack": "melee", "damage": "1D"}


def test_c29_wounds_stay_on_the_sheet_with_the_harm_of_iron(player, dice):
    elf = CrusaderFactory(owner=player.user, age="Adult", race="Elf")
    dice.extend([*FOE_IS_FIRST, 5, 5, 6])
    url = start_bestiary_fight(player, elf, "Bandit")
    assert "Bandit attacks with 18" in player.read(url)
    dice.extend([1, 2, 3, 3, 4, 1, 2])
    assert "Hand axe 5 + Iron 4" in player.do(url, "choose", choice="dodge")
    assert "11 of 20" in player.read(elf.get_absolute_url())


def test_c22_arrows_are_spent(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Short bow", "Arrow"])
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    player.do(url, "choose", choice="attack")
    assert pack(odo) == [("Arrow", 19), ("Short bow", 1)]


def test_c4_a_broken_weapon_stays_broken_and_its_twin_whole(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Knife", "Knife"])
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    dice.extend([1, 1, 1, 1, 2, 3])
    assert "Knife breaks" in player.do(url, "choose", choice="attack")
    rows = odo.possessions.values_list("quantity", "broken", "used")
    assert sorted(rows) == [(1, False, 0), (1, True, 1)]


def test_c4_with_their_only_weapon_broken_a_character_fights_bare_handed(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Knife"])
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    knife = key_of(odo, "Knife")
    dice.extend([1, 1, 1, 1, 2, 3, 4, 5, 6])
    player.do(url, "choose", choice="attack")
    player.do(url, "choose", choice="dodge")
    assert "cannot be chosen" in player.do(url, "choose", choice="attack", weapon=knife)
    assert "(Bare hands)" in player.do(url, "choose", choice="attack")


def test_c26_a_character_flees(player, dice):
    odo = CrusaderFactory(owner=player.user)
    dice.extend([*FOE_IS_FIRST, 1, 2, 3])
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    assert "traded blows" in player.do(url, "choose", choice="parry")
    dice.extend([4, 5, 6, 1, 2, 3, 4, 5, 6])
    assert "Escaped" in player.do(url, "choose", choice="flee")
    assert not fresh(odo).fighting


def test_c24_a_character_can_be_defeated_before_their_first_choice(player, dice):
    odo = CrusaderFactory(owner=player.user)
    dice.extend([*FOE_IS_FIRST, 1, 2, 3, 4, 6, 6])
    start_bestiary_fight(player, odo, "Orc", surprised="heroes")
    assert latest_fight().outcome == "lost"
    assert fresh(odo).crusader.dead is False
    assert "must heal before fighting" in player.read(arena_url(odo))


def test_a_foe_can_be_typed_in(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Club"])
    dice.extend([*PLAYER_IS_FIRST, 2, 3, 4, 1, 2, 3])
    player.do(arena_url(odo), "typed", TYPED, attack_dice="3D", armour_class=1)
    player.do(latest_fight().get_absolute_url(), "choose", choice="charge")
    assert lives() == [19, 0]


def test_a_wrong_code_keeps_what_was_typed(player):
    url = arena_url(CrusaderFactory(owner=player.user))
    response = player.post(url, player.form(url, "typed") | TYPED, attack_dice="3D+", damage="1da")
    assert "Damage: “1da” is not a die code" in text_of(response)
    assert field_value(response, "name") == "Thug"
    assert field_value(response, "attack_dice") == "3D+"
    assert field_value(response, "damage") == "1da"


def test_only_the_eras_foes_are_offered(player):
    said = player.read(arena_url(CrusaderFactory(owner=player.user, race="Human", era="future")))
    assert "Guard robot" in said
    assert "Dragon" not in said
    assert "Roadside" not in said


def test_a_run_starts_with_the_target_and_weapon_on_the_screen(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Short bow", "Arrow", "Short sword"])
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Giant rat"] * 3).get_absolute_url()
    player.do(url, "run", until=0, target="foe2", weapon=key_of(odo, "Short sword"))
    first = latest_fight().steps.last().events[0]
    assert first.target == "Giant rat 3"
    assert first.weapon == "Short sword"


def test_a_standing_choice_to_flee_is_for_one_fight(player, dice):
    odo = CrusaderFactory(owner=player.user)
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Giant rat"]).get_absolute_url()
    player.do(url, "tactics", defence="flee", further="never")
    player.do(url, "leave", outcome="spared")
    FightFactory(characters=[odo], foes=["Giant rat"])
    tactics = latest_fight().participants.get().tactics
    assert tactics.defence == "ask"
    assert tactics.further == "never"
