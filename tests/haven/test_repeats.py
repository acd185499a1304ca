"""A form whose reply was lost is posted again, exactly as it was."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from characters.models import Character
from combat.models import Fight, GamebookFoe
from haven.accounts import receipts
from haven.accounts.models import Receipt, User
from rules.models import Campaign
from tests.characters.helpers import code_of, fresh, pack
from tests.combat.arena import arena_url
from tests.crawler import forms_in
from tests.factories import HeroFactory
from tests.pages import Visitor, text_of

REPEATED = "That had already gone through."


def fields_of(visitor, url, having):
    """What the page's first form with that field would send."""
    forms = forms_in(visitor.get(url).content)
    return next(form["data"] for form in forms if having in form["data"])


def twice(visitor, url, form):
    assert REPEATED not in text_of(visitor.post(url, form))
    return visitor.post(url, form)


def test_a_grant_is_made_once_and_its_panel_closes(gamebook_group):
    url = f"{gamebook_group.url}?open=money"
    form = gamebook_group.referee.form(gamebook_group.url, "money") | {
        "who": gamebook_group.ann.pk,
        "amount": 100,
    }
    page = text_of(twice(gamebook_group.referee, url, form))
    assert f"{REPEATED} Done for Ann." in page
    assert "Give it to each" not in page
    assert fresh(gamebook_group.ann).money == 60 + 100


def test_a_purchase_is_made_once_and_can_then_be_made_on_purpose(player):
    hero = HeroFactory(owner=player.user)
    shop, meal = f"/characters/{hero.pk}/shop/", {"item": code_of(hero, "Meal"), "quantity": 1}
    page = twice(player, shop, player.form(shop, "buy") | meal)
    assert f"{REPEATED} Bought Meal for ¥3." in text_of(page)
    assert pack(hero) == [("Meal", 1)]
    player.do(shop, "buy", meal)
    assert pack(hero) == [("Meal", 2)]


def test_a_refused_form_is_no_repeat(player):
    url = HeroFactory(owner=player.user).get_absolute_url()
    form = player.form(url, "money") | {"amount": 101, "way": -1}
    assert "That is ¥101" in text_of(twice(player, url, form))


@pytest.mark.parametrize("action", ["delete", "copy"])
def test_a_repeat_leads_where_the_first_did(player, action):
    url = HeroFactory(owner=player.user).get_absolute_url()
    form = player.form(url, action)
    first, again = player.post(url, form), player.post(url, form)
    assert again.redirect_chain == first.redirect_chain
    assert REPEATED in text_of(again)


def test_a_fight_is_begun_once(player):
    url = arena_url(HeroFactory(owner=player.user))
    form = player.form(url, "bestiary") | {"foe": GamebookFoe.objects.get(name="Orc").pk}
    assert REPEATED in text_of(twice(player, url, form))
    assert Fight.objects.count() == 1


def test_a_repeat_that_slips_past_the_first_look_is_rolled_back(player, monkeypatch):
    """A note checks no version, so only the receipt's unique key can stop the second."""
    hero = HeroFactory(owner=player.user)
    url = hero.get_absolute_url()
    form = player.form(url, "note") | {"text": "North"}
    player.post(url, form)
    player.do(url, "undo")
    monkeypatch.setattr(receipts.ReceiptMiddleware, "process_view", lambda *args: None)
    assert REPEATED in text_of(player.post(url, form))
    assert not hero.notes.exists()


def test_admin_founds_a_campaign_once(player):
    url = "/admin/rules/campaign/add/"
    form = fields_of(player, url, "name") | {"name": "The Ford", "game": "gamebook"}
    assert REPEATED in text_of(twice(player, url, form))
    assert Campaign.objects.count() == 1


def test_admin_deletes_once(gamebook_group):
    url = f"/admin/combat/gamebookfoe/{gamebook_group.row(GamebookFoe, 'Ogre').pk}/delete/"
    assert REPEATED in text_of(
        twice(gamebook_group.referee, url, fields_of(gamebook_group.referee, url, "post"))
    )


def test_a_visitor_whose_first_cookie_was_lost_takes_one_seat(gamebook_group, visitor):
    url = f"/join/{gamebook_group.campaign.invitation}/"
    form = fields_of(visitor, url, "name") | {"name": "Cleo"}
    Visitor(Client()).post(url, form)
    assert visitor.post(url, form).redirect_chain == [(gamebook_group.url, 302)]
    assert gamebook_group.campaign.members.filter(name="Cleo").count() == 1


def test_signing_up_with_the_cookie_lost_still_signs_in(visitor):
    url, password = "/accounts/sign-up/", "a long password"
    typed = {"username": "dora", "password1": password, "password2": password}
    form = fields_of(visitor, url, "username") | typed
    Visitor(Client()).post(url, form)
    assert "Sign out" in text_of(visitor.post(url, form))


@pytest.mark.parametrize("since", ["time has passed", "a password is set"])
def test_an_old_receipt_signs_nobody_in(visitor, since):
    form = fields_of(visitor, "/", "game")
    Visitor(Client()).post("/characters/new/", form)
    if since == "time has passed":
        Receipt.objects.update(at=timezone.now() - timedelta(minutes=11))
    else:
        User.objects.update(password="another")
    visitor.post("/characters/new/", form)
    assert visitor.client.get(Character.objects.get().get_absolute_url()).status_code == 404


def test_a_receipt_tells_nobody_else_anything(player, stranger, visitor):
    url = HeroFactory(owner=player.user).get_absolute_url()
    form = player.form(url, "money") | {"amount": 5, "way": -1}
    player.post(url, form)
    for other in (stranger, visitor):
        assert other.post(url, form).status_code == 404


def test_one_home_page_makes_a_character_of_each_game(player):
    form = fields_of(player, "/", "game") | {"surprise": "yes"}
    for game in ("gamebook", "crusaders"):
        player.post("/characters/new/", form, game=game)
    games = Character.objects.values_list("campaign__game", flat=True)
    assert sorted(games) == ["crusaders", "gamebook"]


def test_old_receipts_are_cleared_out(player, monkeypatch):
    monkeypatch.setattr(receipts, "CLEAR_OUT_EVERY", 1)
    old = timezone.now() - timedelta(days=3)
    Receipt.objects.create(key="old", user=User.objects.get(), at=old)
    player.do(HeroFactory(owner=player.user).get_absolute_url(), "money", amount=5, way=-1)
    assert Receipt.objects.get().key != "old"
