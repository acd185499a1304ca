"""Every starter foe survives being written as a stat block, and being a fighter."""

import pytest
from msgspec.structs import replace

from haven.adventures.services.tables import packaged_tables
from rules.engine.adventures.book import Head
from rules.engine.fight.allies import make_ally
from rules.engine.fight.gamebook import fighter_from_foe as gamebook_fighter
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.writing import foe_of, stat_block
from rules.engine.terms import Game

NUMBERS = {
    Game.GAMEBOOK: ("skill", "life_points", "damage", "reduction", "abilities"),
    Game.CRUSADERS: ("hit_points", "armour_class", "statistics", "proficiency", "abilities"),
}


@pytest.mark.parametrize("game", Game)
def test_every_starter_foe(game):
    foes = packaged_tables(Head(game=game)).foes
    assert len(foes) > 10
    for foe in foes:
        (read,) = read_stat_blocks(f"Somebody: {stat_block(foe)}").encounter().foes
        for name in NUMBERS[game]:
            assert getattr(read, name) == getattr(foe, name), (foe.name, name)
        fighter = as_fighter(foe, game)
        assert as_fighter(foe_of(fighter), game) == fighter


def as_fighter(foe, game):
    if game == Game.GAMEBOOK:
        # A foe who has only bands is given 0 for what it lacks.
        return gamebook_fighter(replace(foe, skill=foe.skill or 0, damage=foe.damage or 0), "", "A")
    return make_ally(foe, (), "crusaders")
