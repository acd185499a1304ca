from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.test import Client

from characters.models import Character
from haven.accounts.cookies import site_cookie_name
from haven.accounts.models import User
from tests.pages import Visitor, text_of

PASSWORD = "a long password"


def surprise(visitor):
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    return Character.objects.latest("pk")


def sign_up(visitor, name, again=PASSWORD):
    return visitor.post("/accounts/sign-up/", username=name, password1=PASSWORD, password2=again)


def test_looking_makes_no_user(visitor):
    visitor.get("/")
    assert not User.objects.exists()


def test_a_guest_adds_a_name_and_plays_on_another_device(visitor):
    hero = surprise(visitor)
    assert hero.name in text_of(sign_up(visitor, "odo"))
    other = Visitor(Client())
    assert hero.name in text_of(other.post("/accounts/login/", username="odo", password=PASSWORD))


def test_a_refused_name_leaves_the_guest_as_they_were(visitor, player):
    hero = surprise(visitor)
    assert "already exists" in text_of(sign_up(visitor, player.user.username))
    assert hero.name in visitor.read("/")
    assert User.objects.get(pk=hero.owner_id).is_guest


def test_a_guests_characters_follow_them_into_an_account(visitor, owner):
    hero = surprise(visitor)
    visitor.post("/admin/login/", username=owner.user.username, password=PASSWORD)
    hero.refresh_from_db()
    assert hero.owner == hero.campaign.referee == hero.journal.first().author == owner.user
    assert not User.objects.filter(is_guest=True).exists()


def test_a_guest_cannot_lose_their_characters_by_signing_out(visitor):
    hero = surprise(visitor)
    assert "Add a name and password first" in text_of(visitor.post("/accounts/logout/"))
    assert hero.name in visitor.read("/")


def test_playing_keeps_a_session_alive(visitor):
    surprise(visitor)
    name = site_cookie_name("sessionid")
    session = SessionStore(visitor.client.cookies[name].value)
    session["renewed"] = "2001-01-01"
    session.save()
    before = Session.objects.get().expire_date
    assert name in visitor.client.get("/").cookies
    assert Session.objects.get().expire_date > before
    assert name not in visitor.client.get("/").cookies


def test_a_guest_whom_the_owner_gives_a_password_has_an_account(visitor, owner):
    hero = surprise(visitor)
    new = {"password1": PASSWORD, "password2": PASSWORD}
    owner.post(f"/admin/accounts/user/{hero.owner_id}/password/", new)
    for _ in range(2):
        page = visitor.post("/accounts/login/", username=hero.owner.username, password=PASSWORD)
    assert hero.name in text_of(page)
    assert "Sign out" in text_of(page)
