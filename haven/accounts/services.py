"""Creating guests, merging them into accounts, and finding and changing users."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest

from haven.accounts import limits
from haven.accounts.models import User

guest_leaving = Signal()
"""Sent with the `guest`, in the transaction that then moves their rows to an account."""


def ensure_user(request: HttpRequest, *, invited: bool = False) -> User:
    """The request's user. A visitor is first signed in as a new guest."""
    if isinstance(request.user, User):
        return request.user
    if not (settings.SIGN_UP_OPEN or invited):
        raise PermissionDenied(
            "Sign-up is closed here. Sign in, or ask a referee for an invitation."
        )
    limits.NEWCOMERS.spend(request)
    guest = User.objects.create_user(f"guest-{uuid4().hex}", is_guest=True)
    login(request, guest)
    return guest


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


@transaction.atomic
def absorb_guest(guest: User, user: User) -> None:
    """Move every row that refers to a guest to the user's account, and delete the guest."""
    guest_leaving.send(User, guest=guest)
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.one_to_many and relation.related_model and relation.remote_field:
            field = relation.remote_field.name
            # If a row would clash, as when both are in one campaign, the account keeps its own.
            rows = relation.related_model._base_manager.filter(**{field: guest})
            if not _reassigned(rows, field, user):
                for pk in list(rows.values_list("pk", flat=True)):
                    _reassigned(rows.filter(pk=pk), field, user)
    guest.delete()


def _reassigned(rows: QuerySet[Any], field: str, user: User) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{field: user})
    except IntegrityError:
        return False
    return True


def choose_dice(user: User, *, own: bool) -> None:
    user.rolls_own_dice = own
    user.save(update_fields=["rolls_own_dice"])


def choose_odds(user: User, *, shown: bool) -> None:
    user.sees_odds = shown
    user.save(update_fields=["sees_odds"])


def find_account(name: str) -> User | None:
    """The account with that name, ignoring letter case if only one account then matches.

    Unlike other names, plurals are not ignored: “jame” must not find James.
    """
    accounts = User.objects.filter(is_guest=False)
    if exact := accounts.filter(username=name).first():
        return exact
    # SQLite knows the cases of ASCII letters only.
    wanted, names = name.casefold(), accounts.values_list("username", flat=True).iterator()
    alike = [each for each in names if each.casefold() == wanted]
    return accounts.get(username=alike[0]) if len(alike) == 1 else None
