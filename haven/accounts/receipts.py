"""Recognises a form that is posted again, so that it is carried out only once.

Each page puts a random `submission` in its forms. A form that goes through leaves a receipt, and
the same fields posted again are answered from it. A post without that field leaves none.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from haven.accounts.middleware import View
from haven.accounts.models import Receipt, User
from haven.accounts.navigation import redirect_page, without_panel
from haven.queries import compiled_once, first, insert

KEPT_FOR = timedelta(days=2)
SIGNS_IN_FOR = timedelta(minutes=10)
CLEAR_OUT_EVERY = 500

DONE_HEADER = "Haven-Done"
"""Tells the page's script that the form went through, so that it can drop what was typed."""

V = TypeVar("V", bound=Callable[..., HttpResponse])


class RepeatedError(Exception):
    """Another request has carried out the same form meanwhile."""


def record(request: HttpRequest, report: str = "", next_url: str = "") -> None:
    """Save a receipt for this post. Call it in the change's transaction, so a repeat rolls back."""
    if key := _key(request):
        receipt = Receipt(
            key=key,
            user_id=request.user.pk or 0,
            report=report,
            next_url=next_url,
            session_hash=getattr(request, "new_session_hash", ""),
        )
        try:
            insert(receipt)
        except IntegrityError as error:
            raise RepeatedError from error
        if receipt.pk % CLEAR_OUT_EVERY == 0:
            Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    vars(request)["went_through"] = True


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view so that its posts leave receipts. It must redirect only on success."""

    @wraps(view)
    def with_receipt(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not _key(request):
            return view(request, *args, **kwargs)
        with transaction.atomic():
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                record(request, next_url=response.url)
        return response

    return with_receipt


def leaves_own_receipt(view: V) -> V:
    """Keep `once` off an admin view that works too long to be one transaction."""
    vars(view)["leaves_own_receipt"] = True
    return view


class ReceiptMiddleware:
    """Answers a repeated post from its receipt.

    It does so before the view runs, since the view may no longer find what the form was about.
    """

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, marks = self.get_response(request), vars(request)
        if marks.get("had_no_receipt") and not marks.get("went_through"):
            # An identical post may have gone through while this one waited for its lock.
            response = _answer_repeat(request) or response
        if marks.get("went_through"):
            response[DONE_HEADER] = "yes"
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        response = _answer_repeat(request)
        vars(request)["had_no_receipt"] = response is None
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RepeatedError):
            return None
        return _answer_repeat(request) or HttpResponseRedirect(without_panel(request))


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    vars(request)["new_session_hash"] = user.get_session_auth_hash()


def _key(request: HttpRequest) -> str:
    if request.method != "POST" or not request.POST.get("submission"):
        return ""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, given in request.FILES.lists() for file in given]
    return sha256(ascii((request.path, fields, files)).encode()).hexdigest()


def _answer_repeat(request: HttpRequest) -> HttpResponse | None:
    key = _key(request)
    receipt = first(_receipts(key)) if key else None
    if receipt is None:
        return None
    if _session_was_lost(request, receipt):
        login(request, receipt.user)
    if receipt.user_id != request.user.pk:
        return None
    vars(request)["went_through"] = True
    messages.success(request, f"That had already gone through. {receipt.report}".strip())
    if receipt.next_url:
        return redirect_page(request, receipt.next_url)
    # htmx follows this by itself, and so redraws the page in place.
    return HttpResponseRedirect(without_panel(request))


@compiled_once
def _receipts(key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(key=key)


def _session_was_lost(request: HttpRequest, receipt: Receipt) -> bool:
    """Whether the lost reply held the session cookie of a new guest or account."""
    is_stranger = not isinstance(request.user, User) or hasattr(request, "new_session_hash")
    is_recent = timezone.now() - receipt.at < SIGNS_IN_FOR
    # A password set since would have ended that session too.
    user = receipt.user
    still_holds = user.is_active and receipt.session_hash == user.get_session_auth_hash()
    return is_stranger and is_recent and still_holds
