"""Finds the guests whose sessions have ended, and says which of them could still come back."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from haven.accounts.models import User
from haven.personal_data import delete_everything
from rules.access import seats_of

NEW_FOR = timedelta(minutes=1)
"""A new guest's session is saved only at the end of their first request."""


class UnreadableSessionsError(Exception):
    """Some sessions were signed with another key, so nobody can tell whose they are."""


class AbsentGuest(NamedTuple):
    user: User
    characters: int
    way_back: str
    """How they could still come back. Blank if they never can."""


def absent_guests() -> list[AbsentGuest]:
    """The guests who have no live session, oldest first."""
    guests = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - NEW_FOR)
    # The sessions are read last, so that one who signs in meanwhile counts as present.
    found = [
        AbsentGuest(guest, guest.characters, _way_back(guest))
        for guest in guests.annotate(characters=Count("character")).order_by("pk")
    ]
    present = _users_with_sessions()
    return [guest for guest in found if str(guest.user.pk) not in present]


@transaction.atomic
def remove_guest(guest: AbsentGuest) -> bool:
    """Delete the guest with all that they have, unless they have a way back. Say whether it did."""
    # An owner may have given them a password since they were listed.
    user = User.objects.filter(pk=guest.user.pk, is_guest=True).first()
    if user is None or guest.way_back or _way_back(user):
        return False
    delete_everything(user)
    return True


def _way_back(guest: User) -> str:
    if guest.device_link:
        return "a device link"
    return "a seat in a group" if seats_of(guest).exists() else ""


def _users_with_sessions() -> set[str | None]:
    live = Session.objects.filter(expire_date__gt=timezone.now())
    store = SessionStore()
    try:
        # The store's own `decode` takes a wrong signature for an empty session.
        return {
            signing.loads(data, salt=store.key_salt).get(SESSION_KEY)
            for data in live.values_list("session_data", flat=True).iterator()
        }
    except signing.BadSignature as error:
        raise UnreadableSessionsError from error
