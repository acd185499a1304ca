"""The journal says what changed in the games' words."""

import pytest
from msgspec.structs import replace

from tests.factories import CrusaderFactory, FightFactory, HeroFactory
from tests.pages import select

PLAYER_IS_FIRST, FUMBLE = [6, 1], [1, 1, 1, 1, 2, 3]


def changes(visitor, character):
    """What each entry changed, newest first."""
    page = visitor.get(f"{character.get_absolute_url()}journal/")
    return [" ".join(element.text().split()) for element in select(page, ".changes")]


@pytest.fixture
def archer(player, dice):
    """Has just broken their bow with their first shot."""
    odo = CrusaderFactory(owner=player.user, gear=["Short bow", "Arrow"])
    dice.extend(PLAYER_IS_FIRST)
    url = FightFactory(characters=[odo], foes=["Bandit"]).get_absolute_url()
    dice.extend(FUMBLE)
    player.do(url, "choose", choice="attack")
    return odo


def test_an_arrow_is_used_and_a_bow_breaks(player, archer):
    assert set(changes(player, archer)[0].split(" · ")) == {
        "Arrow used, 19 left",
        "Short bow broke",
    }


def test_an_entry_that_names_no_item_takes_the_name_from_the_pack(player, archer):
    """Release 1.0 stored only the item's key."""
    entry = archer.journal.last()
    entry.changes = tuple(replace(row, name="") for row in entry.changes)
    entry.save()
    assert "Arrow used, 19 left" in changes(player, archer)[0]


def test_wounds_are_hit_points(player):
    odo = CrusaderFactory(owner=player.user)
    player.do(odo.get_absolute_url(), "points", amount=11, way=-1)
    player.do(odo.get_absolute_url(), "points", amount=1, way=1)
    assert changes(player, odo)[:2] == ["Regained 1 Hit Point", "Lost 11 Hit Points"]


def test_scores_and_money_go_by_their_names(player):
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    player.do(hero.get_absolute_url(), "points", score="life", amount=2, way=-1, limit="keep")
    assert changes(player, hero) == ["Life Points 14 → 12", "Purse ¥100 → ¥60"]
