"""Rate limits, and whose address they count."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client, RequestFactory

from haven.accounts import limits
from haven.accounts.models import Tally
from tests.pages import Visitor, text_of


@pytest.fixture
def clock(monkeypatch):
    now = [4_000_003_200]
    monkeypatch.setattr(limits, "time", lambda: now[0])
    return now


def test_guessing_a_password_is_stopped_for_a_while_and_for_that_name_only(visitor, player, clock):
    def sign_in(name, password):
        return visitor.client.post("/accounts/login/", {"username": name, "password": password})

    assert {sign_in(player.user.username, "wrong").status_code for _ in range(20)} == {200}
    refused = sign_in(player.user.username, "a long password")
    assert refused.status_code == 429
    assert refused["Retry-After"] == "600"
    assert "Try again in 10 minutes" in text_of(refused)
    assert sign_in("another", "wrong").status_code == 200
    clock[0] += 600
    assert sign_in(player.user.username, "a long password").status_code == 302


@pytest.mark.parametrize(
    ("limit", "url", "form"),
    [
        (limits.SIGN_INS, "/admin/login/", {"username": "odo"}),
        (limits.NEWCOMERS, "/characters/new/", {"game": "gamebook"}),
        (limits.NEWCOMERS, "/accounts/sign-up/", {"username": "odo"}),
        (limits.INVITATIONS, "/join/a-guess/", None),
        (limits.COSTLY, "/rules/gamebook/blank.pdf", None),
        (limits.ODDS, "/odds/", None),
    ],
)
def test_each_limit_holds_for_one_address_and_not_the_next(db, clock, limit, url, form):
    def status(address):
        client = Client(REMOTE_ADDR=address)
        return (client.post(url, form) if form else client.get(url)).status_code

    visit = RequestFactory().get("/", REMOTE_ADDR="192.0.2.1")
    visit.user = AnonymousUser()
    limit.spend(visit)
    Tally.objects.update(count=limit.most - 1)
    assert status("192.0.2.1") != 429
    assert status("192.0.2.1") == 429
    assert status("192.0.2.2") != 429


def test_a_club_behind_one_address_can_all_join(gamebook_group):
    for number in range(60):
        guest = Visitor(Client())
        assert "Make a character" in text_of(
            guest.post(f"/join/{gamebook_group.campaign.invitation}/", name=number)
        )


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.9", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.7", "192.0.2.7"),
        (2, "192.0.2.9, 192.0.2.7", "192.0.2.9"),
        (1, "", "127.0.0.1"),
        (1, "2001:db8::7", "2001:db8::/64"),
    ],
)
def test_only_havens_own_proxies_are_believed(settings, proxies, header, address):
    settings.PROXIES = proxies
    assert limits.address_of(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=header)) == address


def test_guessing_the_old_password_is_stopped_too(player, clock):
    def change():
        return player.client.post("/admin/password_change/", {"old_password": "wrong"}).status_code

    assert [change() for _ in range(21)] == [200] * 20 + [429]
