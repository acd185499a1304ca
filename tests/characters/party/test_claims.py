"""A guest comes back as a stranger, because the laptop has a new address."""

import pytest
from django.test import Client

from characters.models import Character
from rules.models import SeatClaim
from tests.characters.helpers import fresh
from tests.pages import Visitor, text_of

AS_HTMX = {"HX-Request": "true"}


@pytest.fixture
def link(quest):
    return f"/join/{quest.campaign.invitation}/"


@pytest.fixture
def cleo(quest, visitor, link):
    """The character of a guest called Cleo, who has one more of her own."""
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    visitor.post(link, name="Cleo")
    visitor.do(quest.url, "make", surprise="yes")
    return Character.objects.latest("pk")


@pytest.fixture
def new_phone(quest, cleo, link):
    phone = Visitor(Client())
    assert f"I am Cleo {cleo}" in phone.read(link)
    page = phone.post(link, seat=quest.campaign.members.get(name="Cleo").pk)
    assert "Waiting for the referee" in text_of(page)
    return phone


def test_the_referee_confirms_with_one_tap(quest, cleo, link, new_phone):
    assert new_phone.get(cleo.get_absolute_url()).status_code == 404
    assert new_phone.client.get(link, headers=AS_HTMX).status_code == 204
    number = SeatClaim.objects.get().number
    assert f"showing {number} says that it is Cleo" in quest.referee.read(quest.url)
    assert "Cleo is back" in quest.referee.do(quest.url, "admit")
    assert new_phone.client.get(link, headers=AS_HTMX)["HX-Redirect"] == quest.url
    assert cleo.name in new_phone.read(cleo.get_absolute_url())
    assert quest.campaign.members.count() == 4


def test_the_guests_solo_characters_are_not_the_referees_to_give(quest, visitor, new_phone):
    quest.referee.do(quest.url, "admit")
    solo = Character.objects.get(campaign__invitation=None).get_absolute_url()
    assert new_phone.get(solo).status_code == 404
    assert visitor.get(solo).status_code == 200


def test_a_declined_claim_changes_nothing_and_says_so(quest, cleo, link, new_phone):
    quest.referee.do(quest.url, "admit", decline="yes")
    assert new_phone.client.get(link, headers=AS_HTMX)["HX-Redirect"] == link
    assert "did not confirm" in new_phone.read(link)
    assert fresh(cleo).owner == cleo.owner


def test_only_a_referee_hears_of_a_claim_or_answers_it(quest, new_phone):
    assert "says that it is" not in quest.player.read(quest.url)
    assert "asks for their seat back" in quest.referee.read(f"{quest.url}fight/")
    quest.player.do(quest.url, "admit", claim=SeatClaim.objects.get().pk)
    assert SeatClaim.objects.count() == 1


def test_the_seat_of_an_account_cannot_be_claimed(quest, visitor, link):
    for member in quest.campaign.members.all():
        assert "no longer at this table" in text_of(visitor.post(link, seat=member.pk))


def test_joining_anew_takes_the_claim_back(link, new_phone):
    new_phone.post(link, name="Dora")
    assert not SeatClaim.objects.exists()
