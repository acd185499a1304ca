"""A page outlives its token or its session."""

import pytest
from django.test import Client

from tests.characters.helpers import fresh
from tests.crawler import forms_in
from tests.factories import HeroFactory, UserFactory
from tests.pages import Visitor, links_of, text_of

EXPIRED = {"csrfmiddlewaretoken": "x" * 32, "amount": 5, "way": -1, "reason": "The ferry"}


@pytest.fixture
def csrf_checked_player(db):
    return Visitor(Client(enforce_csrf_checks=True), UserFactory())


def test_an_expired_form_can_be_sent_again(csrf_checked_player):
    hero = HeroFactory(owner=csrf_checked_player.user)
    url = hero.get_absolute_url()
    form = csrf_checked_player.form(url, "money") | EXPIRED
    page = csrf_checked_player.client.post(url, form, headers={"Origin": "http://testserver"})
    assert page.status_code == 403
    assert fresh(hero).money == 100
    again = next(each for each in forms_in(page.content) if "reason" in each["data"])
    assert "Spent ¥5. The ferry" in text_of(csrf_checked_player.post(url, again["data"]))


@pytest.mark.parametrize(
    ("headers", "more"),
    [
        ({}, {}),
        ({"Origin": "http://elsewhere.test"}, {}),
        ({"Origin": "http://testserver"}, {"password": "a long password"}),
    ],
)
def test_another_sites_form_or_a_password_is_never_offered_again(
    csrf_checked_player, headers, more
):
    page = csrf_checked_player.client.post("/accounts/login/", EXPIRED | more, headers=headers)
    assert "had expired" in text_of(page)
    assert b"The ferry" not in page.content


def test_a_page_that_is_signed_out_offers_the_way_back(player, visitor):
    url = HeroFactory(owner=player.user).get_absolute_url()
    assert f"/accounts/login/?next={url}" in links_of(visitor.get(url))
