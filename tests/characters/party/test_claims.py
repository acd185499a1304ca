"""A guest comes back as a stranger, because the laptop has a new address."""

import pytest
from django.test import Client

from characters.models import Character
from rules.models import SeatClaim
from tests.characters.helpers import fresh
from tests.pages import Visitor, text_of

AS_HTMX = {"HX-Request": "true"}


@pytest.fixture
def link(gamebook_group):
    return f"/join/{gamebook_group.campaign.invitation}/"


@pytest.fixture
def cleo(gamebook_group, visitor, link):
    """The character of a guest called Cleo, who has one more of her own."""
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    visitor.post(link, name="Cleo")
    visitor.do(gamebook_group.url, "make", surprise="yes")
    return Character.objects.latest("pk")


@pytest.fixture
def new_phone(gamebook_group, cleo, link):
    phone = Visitor(Client())
    assert f"I am Cleo {cleo}" in phone.read(link)
    page = phone.post(link, seat=gamebook_group.campaign.members.get(name="Cleo").pk)
    assert "Waiting for the referee" in text_of(page)
    return phone


def test_the_referee_confirms_with_one_tap(gamebook_group, cleo, link, new_phone):
    assert new_phone.get(cleo.get_absolute_url()).status_code == 404
    assert new_phone.client.get(link, headers=AS_HTMX).status_code == 204
    number = SeatClaim.objects.get().number
    assert f"showing {number} says that it is Cleo" in gamebook_group.referee.read(
        gamebook_group.url
    )
    assert "Cleo is back" in gamebook_group.referee.do(gamebook_group.url, "admit")
    assert new_phone.client.get(link, headers=AS_HTMX)["HX-Redirect"] == gamebook_group.url
    assert cleo.name in new_phone.read(cleo.get_absolute_url())
    assert gamebook_group.campaign.members.count() == 4


def test_the_guests_solo_characters_are_not_the_referees_to_give(
    gamebook_group, visitor, new_phone
):
    gamebook_group.referee.do(gamebook_group.url, "admit")
    solo = Character.objects.get(campaign__invitation=None).get_absolute_url()
    assert new_phone.get(solo).status_code == 404
    assert visitor.get(solo).status_code == 200


def test_a_declined_claim_changes_nothing_and_says_so(gamebook_group, cleo, link, new_phone):
    gamebook_group.referee.do(gamebook_group.url, "admit", decline="yes")
    assert new_phone.client.get(link, headers=AS_HTMX)["HX-Redirect"] == link
    assert "did not confirm" in new_phone.read(link)
    assert fresh(cleo).owner == cleo.owner


def test_only_a_referee_hears_of_a_claim_or_answers_it(gamebook_group, new_phone):
    assert "says that it is" not in gamebook_group.player.read(gamebook_group.url)
    assert "asks for their seat back" in gamebook_group.referee.read(f"{gamebook_group.url}fight/")
    gamebook_group.player.do(gamebook_group.url, "admit", claim=SeatClaim.objects.get().pk)
    assert SeatClaim.objects.count() == 1


def test_the_seat_of_an_account_cannot_be_claimed(gamebook_group, visitor, link):
    for member in gamebook_group.campaign.members.all():
        assert "no longer at this table" in text_of(visitor.post(link, seat=member.pk))


def test_joining_anew_takes_the_claim_back(link, new_phone):
    new_phone.post(link, name="Dora")
    assert not SeatClaim.objects.exists()
