import pytest
from django.test import Client

from characters.models import Character
from haven.accounts.models import User
from tests.pages import Visitor, attributes_of, select, text_of

PAGE = "/accounts/devices/"


def start(visitor):
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    return Character.objects.latest("pk").get_absolute_url()


def opens(visitor, sheet):
    return visitor.get(sheet).status_code == 200


@pytest.fixture
def sheet(visitor):
    return start(visitor)


@pytest.fixture
def link(visitor, sheet):
    page = visitor.post(PAGE, change="make")
    address = f"{PAGE}{User.objects.get(is_guest=True).device_link}/"
    assert f"http://testserver{address}" in attributes_of(page, "input", "value")
    assert select(page, "svg.qr")
    return address


@pytest.fixture
def tablet(db):
    return Visitor(Client())


def test_a_link_lets_another_device_in_once_it_agrees(visitor, sheet, link, tablet):
    assert "Carry on here" in tablet.read(link)
    assert not opens(tablet, sheet)
    tablet.post(link)
    assert opens(tablet, sheet)
    assert opens(visitor, sheet)


def test_the_other_devices_characters_come_along(visitor, sheet, link, tablet):
    other = start(tablet)
    assert "will join them" in tablet.read(link)
    tablet.post(link)
    assert opens(tablet, other)
    assert opens(visitor, other)


@pytest.mark.parametrize(("change", "stays"), [("revoke", True), ("sign_out", False)])
def test_a_revoked_link_lets_nobody_else_in(visitor, sheet, link, tablet, change, stays):
    tablet.post(link)
    visitor.post(PAGE, change=change)
    late = Visitor(Client())
    assert "no longer works" in text_of(late.post(link))
    assert not opens(late, sheet)
    assert opens(tablet, sheet) == stays
    assert opens(visitor, sheet)


def test_a_password_ends_the_link(visitor, link, tablet):
    password = "a long password"
    visitor.post("/accounts/sign-up/", username="dora", password1=password, password2=password)
    assert tablet.post(link).status_code == 404


def test_an_account_is_never_swapped_for_a_guest(sheet, link, player):
    assert f"signed in as {player.user}" in text_of(player.post(link))
    assert not opens(player, sheet)
