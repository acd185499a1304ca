import pytest

from combat.models import Fight, GamebookEncounter, GamebookFoe
from tests.characters.helpers import code_of, fresh, key_of
from tests.combat.arena import (
    arena_url,
    latest_fight,
    lives,
    start_bestiary_fight,
    start_prepared_fight,
)
from tests.factories import FightFactory, HeroFactory
from tests.pages import select, text_of

HIT, MISS = [6, 6, 5, 1, 1, 2], [1, 1, 2, 6, 6, 5]


@pytest.fixture
def hero(player):
    return HeroFactory(owner=player.user, gear=["Sword"])


def test_a_round_shows_its_sums_and_uses_the_sheets_skill(player, dice):
    hero = HeroFactory(owner=player.user, gear=["Shield", "Chainmail"])
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend([4, 5, 2, 3, 3, 3])
    said = player.do(url, "choose", choice="fight")
    assert "+ Skill 10 + Chainmail 1 + Shield 1 = 23 against 15, a hit" in said


def test_a_waiting_choice_survives_a_reload_and_fatigue_stays(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(HIT)
    assert player.do(url, "choose", choice="fight") == player.read(url)
    dice.extend([3, 4, 4])
    assert "Victory" in player.do(url, "choose", choice="check")
    assert fresh(hero).hero.strength == 11
    assert not fresh(hero).fighting


def test_a_double_tap_plays_one_round(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    form = player.form(url, "choose") | {"choice": "fight"}
    other_tab = player.form(url, "choose") | {"choice": "fight"}
    dice.extend(MISS)
    player.post(url, form)
    assert "already gone through" in text_of(player.post(url, form))
    assert "out of date" in text_of(player.post(url, other_tab))
    assert lives() == [12, 6]


def test_wounds_carry_into_the_next_fight(player, hero, dice):
    url = start_bestiary_fight(player, hero, "Ogre")
    dice.extend(MISS)
    player.do(url, "choose", choice="fight")
    player.do(url, "leave", outcome="escaped")
    assert "10 of 14" in player.read(hero.get_absolute_url())
    assert "You: 10 of 14" in player.read(start_bestiary_fight(player, hero, "Goblin"))


def test_three_goblins_are_wounded_apart_and_the_bestiary_not_at_all(player, hero, dice):
    url = start_bestiary_fight(player, hero, "Goblin", count=3)
    dice.extend(HIT + [1] * 6)
    player.do(url, "choose", choice="fight", target="foe1")
    player.do(url, "choose", choice="strike")
    assert lives() == [14, 6, 2, 6]
    assert GamebookFoe.objects.get(name="Goblin").life_points == 6


def test_a_fight_keeps_its_foes_when_the_table_changes(player, hero):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    GamebookFoe.objects.update(skill=99)
    assert "Skill 6" in player.read(url)


def test_g3_the_dead_fight_no_more(player, dice):
    hero = HeroFactory(owner=player.user, life=2)
    url = start_bestiary_fight(player, hero, "Ogre")
    dice.extend(MISS)
    assert "Aldric is dead" in player.do(url, "choose", choice="fight")
    start_bestiary_fight(player, hero, "Goblin")
    assert latest_fight().outcome == "lost"


def test_g23_the_games_own_encounters(player, hero, dice):
    url = start_prepared_fight(player, hero, "The Huntsman and his dog")
    dice.extend([4, 5, 4, 4, 5, 5, 4, 4])
    for _ in range(4):
        player.do(url, "choose", choice="fight")
    assert lives() == [11, 8, 0]


def test_g23_bare_hands_are_warned(player):
    hero = HeroFactory(owner=player.user)
    assert "Orc cannot be beaten" in player.read(start_prepared_fight(player, hero, "The Orc"))


def test_g28_hybrid_lights_its_column(player, dice):
    hunt = GamebookEncounter.objects.get(name="The Huntsman and two dogs")
    hero = HeroFactory(owner=player.user, skill=13)
    url = FightFactory(characters=[hero], encounter=hunt).get_absolute_url()
    dice.extend([2, 3, 4, 6, 5])
    assert "The next ratio is + 1" in player.do(url, "choose", choice="check")
    lit = select(player.get(url), '.lit[aria-current="true"]')
    assert [heading.text() for heading in lit] == ["11"]
    assert lives() == [12, 0, 6, 12]


@pytest.mark.parametrize(("foe", "system"), [("Orc", "alternative"), ("Ogre", "standard")])
def test_g20_alternative_needs_bands(player, hero, foe, system):
    player.do(arena_url(hero), "system", system="alternative")
    said = player.read(start_bestiary_fight(player, hero, foe))
    assert latest_fight().state.system == system
    assert ("has no bands" in said) == (system == "standard")


@pytest.mark.parametrize(
    ("system", "typed", "faces", "after"),
    [
        ("standard", {"skill": 7, "damage": 5}, MISS, [9, 9]),
        ("alternative", {"hit_up_to": 5, "hero_loses": 2, "modifier": -1}, [3, 3], [14, 6]),
        ("hybrid", {"skill": 9}, [2, 2], [10, 5]),
    ],
)
def test_a_foe_can_be_typed_in(player, hero, dice, system, typed, faces, after):
    player.do(arena_url(hero), "system", system=system)
    player.do(arena_url(hero), "typed", typed, name="Wight", count=1, life_points=9)
    dice.extend(faces)
    player.do(latest_fight().get_absolute_url(), "choose", choice="fight")
    assert lives() == after


def test_too_many_foes(player, hero):
    counts = {f"count{foe.pk}": 20 for foe in GamebookFoe.objects.all()[:10]}
    assert "200 foes are too many" in player.do(arena_url(hero), "bestiary", counts)


def test_a_fight_that_cannot_end_says_so(player):
    hero = HeroFactory(owner=player.user, gear=["Chainmail"], strength=1)
    typed = {
        "name": "Statue",
        "count": 1,
        "life_points": 9,
        "skill": 5,
        "damage": 1,
        "reduction": 5,
    }
    assert "Nobody here can be hurt" in player.do(arena_url(hero), "typed", typed)
    assert not fresh(hero).fighting


def test_it_runs_until_the_hero_falls_to_a_total(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS * 4)
    said = player.do(url, "run", until=7)
    assert "Aldric is down to 6" in said
    assert "2 earlier rounds" in said
    assert "Name a lower total" in player.do(url, "run", until=7)
    assert "Round 1" in player.read(url + "log/")


def test_a_standing_choice_answers_now_and_in_the_next_fight(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Giant rat"]).get_absolute_url()
    dice.extend(HIT * 2)
    player.do(url, "choose", choice="fight")
    assert "Victory" in player.do(url, "tactics", strength="never")
    fight = FightFactory(characters=[hero], foes=["Giant rat"])
    assert "Victory" in player.do(fight.get_absolute_url(), "choose", choice="fight")


def test_no_shopping_in_a_fight_and_no_returning_what_was_used(player, hero, dice):
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    shop = f"/characters/{hero.pk}/shop/"
    assert "is in a fight" in player.do(shop, "buy", item=code_of(hero, "Rope"), quantity=1)
    dice.extend(MISS)
    player.do(url, "choose", choice="fight")
    player.do(url, "leave", outcome="spared")
    assert "has been used" in player.do(shop, "return", item=key_of(hero, "Sword"), quantity=1)


def test_g23_the_huntsman_alone_is_fought_by_his_bands(player, hero):
    player.do(arena_url(hero), "system", system="alternative")
    said = player.read(start_bestiary_fight(player, hero, "Huntsman"))
    assert "2–6 You lose 3. 7–12 You hit Huntsman for weapon damage." in said
    assert lives() == [14, 12]


def test_a_change_of_system_is_said_before_the_fight(player, hero):
    url = arena_url(hero)
    assert "The Orc The game's own Orc Fought in Alternative" in player.read(url)
    said = player.do(url, "system", system="alternative")
    assert "Life 18 · damage 4 No bands, so fought in Standard" in said
    assert "Life 12 · damage 3 Fight Huntsman" in said
    said = player.do(url, "paste", text="Rat: Skill 3, Life 2, Damage 1")
    assert "Damage 1 No bands, so fought in Standard." in said
    huntsman = GamebookFoe.objects.get(name="Huntsman").pk
    pair = {f"count{huntsman}": 2}
    assert "would be a Standard fight" in player.do(url, "bestiary", pair)
    assert not Fight.objects.exists()
    player.do(url, "bestiary", pair, confirmed="yes")
    assert latest_fight().state.system == "standard"
