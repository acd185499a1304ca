"""A session signs in whom Django's own would, and nobody else."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from haven.accounts.models import User
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

DJANGOS_BACKEND = "django.contrib.auth.backends.ModelBackend"


@pytest.fixture
def user(client):
    """Signed in by Django's own store and backend, as in release 1.0."""
    user, session = UserFactory(), SessionStore()
    session["_auth_user_id"], session["_auth_user_backend"] = str(user.pk), DJANGOS_BACKEND
    session["_auth_user_hash"] = user.get_session_auth_hash()
    session.create()
    client.cookies["sessionid"] = session.session_key
    return user


def signed_in(client):
    return client.get("/").wsgi_request.user.pk


def test_a_session_of_djangos_own_stays_signed_in(client, user):
    assert [signed_in(client), signed_in(client)] == [user.pk, user.pk]


def test_it_does_so_too_where_a_host_has_named_djangos_backend(client, user, settings):
    settings.AUTHENTICATION_BACKENDS = [DJANGOS_BACKEND]
    assert signed_in(client) == user.pk


def test_an_expired_session_signs_nobody_in(client, user):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert signed_in(client) is None


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another"}])
def test_a_change_to_the_user_ends_it_at_once(client, user, change):
    assert signed_in(client) == user.pk
    User.objects.filter(pk=user.pk).update(**change)
    assert signed_in(client) is None


def test_a_key_that_no_session_has_is_not_taken_up(client):
    client.cookies["sessionid"] = "k" * 32
    session = client.get("/").wsgi_request.session
    assert (session.load(), session.session_key) == ({}, None)
