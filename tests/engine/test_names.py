import pytest

from rules.engine.names import find_name, has_name, matches_search, same_name, singular

PLURALS = """
    Arrows Arrow, GOBLINS GOBLIN, wolves wolf, Elves Elf, Dwarves Dwarf, Thieves Thief,
    Harpies Harpy, Zombies Zombie, Lizardmen Lizardman, Men Man, Witches Witch, Foxes Fox, Axes Axe,
    Mice Mouse, Heroes Hero, Slaves Slave, Horses Horse, Ogres Ogre, Monkeys Monkey, Flies Fly,
    knives knife, Women Woman, Seamen Seaman
"""


@pytest.mark.parametrize("pair", PLURALS.split(","))
def test_a_plural_has_its_singular(pair):
    many, one = pair.split()
    assert singular(many) == one
    assert same_name(many.lower(), one)


@pytest.mark.parametrize("word", ["Cyclops", "Boss", "Cerberus", "Chaos", "Mantis", "Болотник"])
def test_a_singular_stays(word):
    assert singular(word) == word


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("étienne", "ETIENNE", True),
        ("Half elf", "half-elves", True),
        ("САБЛЯ", "сабля", True),
        ("мой", "мои", False),
        ("Goblin 1", "Goblin 2", False),
        ("Bolt", "Bolas", False),
        ("-", "", False),
    ],
)
def test_which_names_are_the_same(one, other, same):
    assert same_name(one, other) == same


def test_the_closest_spelling_wins():
    assert find_name("swords", ["Sword", "Swords"]) == "Swords"
    assert find_name("axe", ["Sword", "Swords"]) is None


def test_a_name_is_found_only_as_whole_words():
    assert has_name("Cave Troll 2", "trolls")
    assert not has_name("Patroller", "troll")


def test_a_search_finds_parts_of_words():
    assert matches_search("Étienne's arrow", "arrows étie")
    assert not matches_search("Arrow", "bolts")
