"""A sheet, a purchase and a round cost the same queries, however much there is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import JournalEntry, Possession
from combat.models import Step
from rules.engine.items import Gear, Supply
from tests.characters.helpers import code_of
from tests.combat.arena import latest_fight
from tests.factories import CrusaderFactory, FightFactory, HeroFactory


def queries(player, url, form=None):
    send = player.client.post if form else player.client.get
    with CaptureQueriesContext(connection) as captured:
        assert send(url, form, headers={"HX-Request": "true"}).status_code == 200
    return len(captured)


def costs(player, factory, dice, clutter):
    character = factory(owner=player.user, gear=["Club"])
    kind = Gear if character.campaign.is_gamebook else Supply
    for number in range(clutter):
        Possession.objects.create(
            character=character, item=kind(name=f"Thing {number}"), quantity=1
        )
        JournalEntry.objects.create(character=character, kind="shop")
    url, shop = character.get_absolute_url(), f"/characters/{character.pk}/shop/"
    purchase = player.form(shop, "buy") | {"item": code_of(character, "Lantern"), "quantity": 1}
    counts = [queries(player, url), queries(player, shop, purchase)]
    dice.extend([] if character.campaign.is_gamebook else [6, 1])
    url = FightFactory(characters=[character], foes=["Orc"]).get_absolute_url()
    Step.objects.bulk_create(Step(fight=latest_fight(), events=()) for _ in range(clutter))
    dice.extend([1, 1, 2, 6, 6, 5] + ([] if character.campaign.is_gamebook else [1, 2, 3, 4]))
    choice = {"choice": "fight" if character.campaign.is_gamebook else "attack"}
    return [*counts, queries(player, url, player.form(url, "choose") | choice)]


@pytest.mark.parametrize("factory", [HeroFactory, CrusaderFactory])
def test_queries_do_not_grow(player, dice, factory):
    small = costs(player, factory, dice, clutter=0)
    assert costs(player, factory, dice, clutter=60) == small
    assert max(small) <= 30
