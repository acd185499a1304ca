"""A blow is one line with its dice, and opens to its sums."""

from tests.combat.arena import start_bestiary_fight
from tests.factories import CrusaderFactory, FightFactory, HeroFactory
from tests.pages import attributes_of, select

FOE_IS_FIRST = [1, 6]
HIT, MISS = [6, 6, 5, 1, 1, 2], [1, 1, 2, 6, 6, 5]


def texts(page, selector):
    return [" ".join(each.text(separator=" ").split()) for each in select(page, selector)]


def blows(page, part="#latest"):
    return [text.replace(" .", ".") for text in texts(page, f"{part} .says")]


def test_an_attack_its_dodge_and_its_wound_are_one_line_across_two_moves(player, dice):
    elf = CrusaderFactory(owner=player.user, age="Adult", race="Elf")
    dice.extend([*FOE_IS_FIRST, 5, 5, 6])
    url = start_bestiary_fight(player, elf, "Bandit")
    assert blows(player.get(url)) == ["Bandit attacks Odo with 18."]
    dice.extend([1, 2, 3, 3, 4, 1, 2])
    player.do(url, "choose", choice="dodge")
    page = player.get(url)
    # The axe does 3 + 2, and its iron 4 more to an elf.
    assert blows(page, "main")[0] == "Bandit hits Odo for 9."
    assert "with 18" not in " ".join(blows(page, "main"))
    assert attributes_of(page, ".hurts-party > summary .die", "class") == ["die die-3", "die die-4"]
    assert texts(page, ".hurts-party .thrown") == ["+ 2 = 9 damage"]
    (sums,) = texts(page, ".hurts-party:not([open]) .sum")
    assert "= 18" in sums
    assert "Hand axe 5 + Iron 4" in sums


def test_a_round_of_standard_combat_is_a_line_for_each_side(player, dice):
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend(MISS)
    player.do(url, "choose", choice="fight")
    assert blows(player.get(url)) == ["Aldric misses Goblin.", "Goblin hits Aldric for 2."]
    # Aldric has Skill 10, and the Goblin 6.
    assert texts(player.get(url), "#latest .thrown") == [
        "+ 10 = 14 against 23",
        "+ 6 = 23 against 14",
    ]
    dice.extend(HIT)
    player.do(url, "choose", choice="fight")
    player.do(url, "choose", choice="strike")
    assert "Nothing has happened" not in player.read(f"{url}log/")
    assert sorted(blows(player.get(f"{url}log/"), "main")[2:]) == [
        "Aldric hits Goblin for 4.",
        "Goblin misses Aldric.",
    ]


def test_the_sides_face_each_other(gamebook_group):
    page = gamebook_group.player.get(gamebook_group.start_fight(name="Rat", count=2))
    assert [name.split()[0] for name in texts(page, ".heroes .who")] == ["Ann", "Bob"]
    assert texts(page, ".foes .who") == ["Rat 1", "Rat 2"]
    assert len(select(page, ".fighter .face")) == 4


def test_defeat_offers_the_way_back_to_the_last_bookmark(player, dice):
    hero = HeroFactory(owner=player.user, life=3)
    player.do(hero.get_absolute_url(), "bookmark")
    url = FightFactory(characters=[hero], foes=["Ogre"]).get_absolute_url()
    dice.extend(MISS)
    player.do(url, "choose", choice="fight")
    assert texts(player.get(url), ".moment") == ["Defeat Aldric has fallen, after 1 round."]
    player.post(hero.get_absolute_url(), player.form(url, "go_back"))
    assert "Life 3 of 3" in player.read(hero.get_absolute_url())
