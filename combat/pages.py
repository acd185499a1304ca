"""What the pages of `combat` share."""

from collections.abc import Callable
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest

from combat.services import bestiary
from combat.services.odds_runner import OddsRunner, open_claims
from haven.server.holding import Watch, hold_of
from rules.models import Campaign

MAX_SEARCH = 100


def search_of(request: HttpRequest) -> str:
    """The words that narrow the lists of foes and encounters."""
    return request.GET.get("q", "").strip()[:MAX_SEARCH]


def allies_of(request: HttpRequest, campaign: Campaign) -> list[Any]:
    """The rows of the bestiary that the address names as the party's allies."""
    return bestiary.allies_for(campaign, request.GET.getlist("ally"))


def odds_runner_for(
    request: HttpRequest, charge: Callable[[], object] | None = None, *, only_reads: bool = False
) -> OddsRunner:
    """Return a runner whose request is answered as soon as the pool has something new for it.

    The front does that by calling the view again. A view whose POST is safe to repeat says so with
    `only_reads`.
    """
    hold = hold_of(request)
    if hold is None:
        return OddsRunner(charge)
    # The first reply is dropped, and any message that it showed would go with it.
    can_repeat = (only_reads or request.method == "GET") and not get_messages(request)

    def on_pending(claim: str) -> None:
        if can_repeat:
            hold.repeat_after = Watch(open_claims, claim)

    return OddsRunner(charge, on_pending)
