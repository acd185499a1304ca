"""The content policy, closed sign-up and error pages."""

import pytest
from django.test import Client

from haven.accounts.models import User
from rules.models import Gear
from tests.pages import text_of


def test_closed_sign_up_lets_in_only_the_invited(settings, visitor, gamebook_group):
    settings.SIGN_UP_OPEN, users = False, User.objects.count()
    form = {"username": "odo", "password1": "a long password", "password2": "a long password"}
    assert "Sign-up is closed" in text_of(visitor.post("/accounts/sign-up/", form))
    assert "Sign-up is closed" in text_of(visitor.post("/characters/new/", game="gamebook"))
    assert User.objects.count() == users
    assert "Make a character" in text_of(
        visitor.post(f"/join/{gamebook_group.campaign.invitation}/", name="Odo")
    )


def test_the_owner_resets_a_forgotten_password(owner, player, visitor):
    new = {"password1": "another long one", "password2": "another long one"}
    owner.post(f"/admin/accounts/user/{player.user.pk}/password/", new)
    form = {"username": player.user.username, "password": "another long one"}
    assert "Sign out" in text_of(visitor.post("/accounts/login/", form))


@pytest.mark.parametrize("url", ["/", "/admin/", "/nowhere/"])
def test_pages_allow_no_inline_or_foreign_code(player, url):
    policy = player.get(url)["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "script-src 'self'", "style-src 'self'"} <= set(policy)


def test_error_pages_are_havens_own(visitor, monkeypatch):
    assert "Nothing here" in visitor.read("/nowhere/")
    assert "made no sense" in visitor.read("/characters/new/")
    assert "had expired" in text_of(Client(enforce_csrf_checks=True).post("/characters/new/"))
    monkeypatch.delattr("haven.views.characters_of")
    assert "Whatever you had saved is safe" in text_of(
        Client(raise_request_exception=False).get("/")
    )


def test_a_number_that_postgresql_could_not_hold_is_refused_on_any_database(gamebook_group):
    url = f"/admin/rules/gear/{gamebook_group.row(Gear, 'Sword').pk}/change/"
    assert "less than or equal to 32767" in text_of(gamebook_group.referee.post(url, damage=40_000))


def test_a_null_character_never_reaches_the_database(gamebook_group):
    assert gamebook_group.referee.get("/admin/rules/gear/?name=%00").status_code == 400
    assert gamebook_group.referee.get("/admin/rules/gear/%00/change/").status_code == 400
    assert Client().get("/", headers={"Cookie": 'sessionid="aaaaaaaa\\000a"'}).status_code == 400


def test_an_unknown_host_is_logged_in_one_line(visitor, caplog):
    assert visitor.client.get("/", headers={"Host": "club.example"}).status_code == 400
    assert "HAVEN_URL" in caplog.records[0].message
    assert caplog.records[0].exc_info is None
