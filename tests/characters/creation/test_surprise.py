from random import Random
from uuid import uuid4

import pytest

from characters.models import Character
from characters.services.creation.surprise import surprise_character
from characters.services.sheets import build_sheet
from rules.engine.terms import Game
from tests.characters.helpers import fresh
from tests.pages import text_of


@pytest.mark.parametrize("game", Game)
def test_it_makes_a_legal_well_equipped_character(player, game):
    for seed in range(30):
        sheet = build_sheet(fresh(surprise_character(player.user, game, Random(seed))))
        spent = sum(row.price_paid * row.quantity // row.item.pack_of for row in sheet.possessions)
        assert sheet.character.finished
        assert spent + sheet.character.money == 100
        assert sheet.unmet_needs == []
        assert sheet.build.in_hand.name != "Bare hands"
        if game == Game.CRUSADERS:
            assert sheet.build.picks_left.total == 0
            assert sheet.without_ammunition == []
            assert not sheet.overloaded
            assert not sheet.unusual_sizes
            assert sheet.gifts


def test_it_takes_one_tap_and_a_double_tap_makes_one(visitor):
    form = {"game": "crusaders", "surprise": "yes", "token": uuid4()}
    visitor.post("/characters/new/", form)
    assert "Combat statistics" in text_of(visitor.post("/characters/new/", form))
    assert Character.objects.count() == 1
