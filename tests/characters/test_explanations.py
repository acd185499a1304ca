"""A number that is not what a player would expect says why."""

import pytest

from tests.combat.arena import arena_url
from tests.factories import CrusaderFactory, FightFactory, HeroFactory


def test_c22_a_shield_that_a_two_handed_weapon_idles(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Battle axe", "Wooden shield"])
    idle = "Wooden shield adds no Armour Class while Battle axe takes both hands."
    assert idle in player.read(odo.get_absolute_url())
    dice.extend([6, 1])
    fight = FightFactory(characters=[odo], foes=["Giant rat"])
    assert "AC 0 (no hand for the shield)" in player.read(fight.get_absolute_url())
    armed_lightly = CrusaderFactory(owner=player.user, gear=["Knife", "Wooden shield"])
    assert "both hands" not in player.read(armed_lightly.get_absolute_url())


@pytest.mark.parametrize(("weapons", "total"), [(["Battle axe"], 0), (["Knife"], 1), ([], 1)])
def test_c22_the_sheet_counts_a_shield_only_with_a_hand_free(player, weapons, total):
    odo = CrusaderFactory(owner=player.user, gear=[*weapons, "Wooden shield"])
    assert f"Armour Class {total} " in player.read(odo.get_absolute_url())


def test_g26_a_foes_armour_in_hybrid(player):
    hero = HeroFactory(owner=player.user)
    assert "only in Standard" not in player.read(arena_url(hero))
    said = player.do(arena_url(hero), "system", system="hybrid")
    assert "armour 2, which counts only in Standard" in said
    fight = FightFactory(characters=[hero], foes=["Black knight"])
    assert "its armour does not count" in player.read(fight.get_absolute_url())


def test_a_packs_price_stands_beside_a_packs_weight(visitor):
    """Twenty arrows of 0.1 lb cost ¥3."""
    assert "Arrow ×20 2 3 " in visitor.read("/rules/crusaders/gear/")
