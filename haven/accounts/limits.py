"""Rate limits. They count in the database, so several servers share them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import wraps
from hashlib import sha256
from ipaddress import ip_address, ip_network
from time import time
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from haven.accounts.models import Tally
from haven.server.faults import is_full_disk

MINUTE = 60


class TooOftenError(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        self.seconds = seconds
        minutes = -(-seconds // MINUTE)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"There have been too many {what}. Try again in {wait}.")


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int
    each_user: bool = False
    """Whether to count by signed-in user, instead of by IP address, which a club may share."""
    waived_on_full_disk: bool = False
    """Whether to let through what cannot be counted. Never for tries at a password."""

    def spend(self, request: HttpRequest, subject: str = "") -> None:
        try:
            self._count(request, subject)
        except DatabaseError as error:
            if not (self.waived_on_full_disk and is_full_disk(error)):
                raise

    def _count(self, request: HttpRequest, subject: str) -> None:
        now = int(time())
        end = now - now % self.seconds + self.seconds
        who = (self.each_user and request.user.pk) or address_of(request)
        key = sha256(ascii((self.what, who, subject, end)).encode()).hexdigest()
        room = Tally.objects.filter(key=key, count__lt=self.most)
        if room.update(count=F("count") + 1):
            return
        first = {"count": 1, "ends_at": datetime.fromtimestamp(end, UTC)}
        if Tally.objects.get_or_create(key=key, defaults=first)[1]:
            Tally.objects.filter(ends_at__lt=timezone.now()).delete()
        elif not room.update(count=F("count") + 1):
            raise TooOftenError(self.what, end - now)

    def __call__(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            self.spend(request)
            return view(request, *args, **kwargs)

        return limited


SIGN_INS = Limit("tries to sign in from here", 300, 10 * MINUTE)
PASSWORD_TRIES = Limit("tries at that account's password", 20, 10 * MINUTE)
NEWCOMERS = Limit("new guests and accounts from here", 300, 60 * MINUTE)
INVITATIONS = Limit("invitations opened from here", 600, 10 * MINUTE)
COSTLY = Limit(
    "PDFs, files, new characters and campaigns",
    120,
    MINUTE,
    each_user=True,
    waived_on_full_disk=True,
)
EDITS = Limit("saves and previews of a draft", 400, MINUTE, each_user=True)
ODDS = Limit("requests for odds", 400, MINUTE, each_user=True, waived_on_full_disk=True)


def address_of(request: HttpRequest) -> str:
    """The client's IP address, trusting only what Haven's own proxies added to X-Forwarded-For."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META["REMOTE_ADDR"]]
    try:
        address = ip_address(hops[-1 - settings.PROXIES :][0].strip())
    except ValueError:
        return str(hops[-1])
    if address.version == 4 or address.ipv4_mapped:
        return str(address)
    # One IPv6 subscriber has a whole /64.
    return str(ip_network((int(address), 64), strict=False)) if int(address) >> 32 else str(address)
