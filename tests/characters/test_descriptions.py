"""An item's description, from each place that an item can come from."""

import pytest

from rules.engine.adventures.parsing.items import read_item
from rules.engine.terms import Game
from rules.models import Gear
from tests.factories import CrusaderFactory, HeroFactory

WORDS = "It has no clapper, <b>yet</b> it rings."


@pytest.mark.parametrize(("factory", "form"), [(HeroFactory, "gear"), (CrusaderFactory, "supply")])
def test_a_found_item_shows_its_description(player, factory, form):
    url = factory(owner=player.user).get_absolute_url()
    assert WORDS in player.do(url, form, name="Bell", quantity=1, description=WORDS)


def test_a_tables_description_shows_in_the_shop_and_on_the_sheet(gamebook_group):
    group = gamebook_group
    Gear.objects.filter(rulebook=group.campaign.rulebook, name="Meal").update(description=WORDS)
    sheet = group.ann.get_absolute_url()
    assert WORDS in group.player.read(f"{sheet}shop/")
    group.referee.do(group.url, "line", who=[group.ann.pk], line="Meal")
    assert WORDS in group.player.read(sheet)


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("text", [f'Bell: "{WORDS}"', f"Bell: ¥4, “{WORDS}”."])
def test_an_adventure_describes_a_thing_in_quotes(game, text):
    item = read_item(text, game).item
    assert (item.description, item.slot) == (WORDS, None)
