"""`haven guests` lists guests whose sessions have ended, and removes only those lost for good."""

from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils.timezone import now

from characters.models import Character
from haven.accounts.models import User
from rules.services.campaigns import join_campaign
from tests.factories import CampaignFactory, HeroFactory, UserFactory

LONG_AGO = now() - timedelta(days=500)


def guest(name, session_days=-1, **fields):
    user = User.objects.create_user(name, is_guest=True, **{"date_joined": LONG_AGO} | fields)
    HeroFactory(owner=user)
    (client := Client()).force_login(user)
    ends = now() + timedelta(days=session_days)
    Session.objects.filter(pk=client.session.session_key).update(expire_date=ends)
    return user


@pytest.fixture
def guests(db):
    guest("lost")
    guest("present", session_days=1)
    guest("linked", device_link="a-link")
    guest("new", date_joined=now())
    join_campaign(CampaignFactory(), guest("seated"), "Sam")
    HeroFactory(owner=UserFactory(username="account", date_joined=LONG_AGO))


def run(*arguments):
    call_command("guests", *arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def owners():
    return set(Character.objects.values_list("owner__username", flat=True))


def test_it_lists_those_without_a_session_and_removes_nobody_unasked(guests):
    since = f"since {LONG_AGO:%Y-%m-%d}, 1 character"
    assert run() == [
        f"lost, {since}: can never come back",
        f"linked, {since}: can come back by a device link",
        f"seated, {since}: can come back by a seat in a group",
        "1 guest can never come back. To delete them with their characters, add --remove.",
    ]
    assert "lost" in owners()


def test_on_request_it_removes_only_those_who_can_never_come_back(guests):
    assert run("--remove")[-1] == "Removed 1 guest."
    assert owners() == {"present", "linked", "new", "seated", "account"}
    assert not User.objects.filter(username="lost").exists()


def test_with_the_wrong_key_it_removes_nobody(guests, settings):
    settings.SECRET_KEY = "not the server's"
    with pytest.raises(CommandError, match="Set HAVEN_SECRET_KEY"):
        run("--remove")
    assert {"lost", "present"} <= owners()
