"""A guest's private link, by which they carry on from another device."""

import secrets

from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, login
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from haven.accounts import limits, receipts
from haven.accounts.models import User
from haven.accounts.services import absorb_guest, guest_of


@never_cache
@receipts.once
def manage_link(request: HttpRequest) -> HttpResponse:
    """Show the guest's link, and make or revoke it."""
    guest = guest_of(request)
    if guest is None:
        return redirect("account")
    if request.method == "POST":
        _change_link(request, guest, request.POST.get("change", ""))
        return redirect("device_link")
    path = reverse("carry_on", args=[guest.device_link]) if guest.device_link else ""
    return render(request, "accounts/device_link.html", {"path": path})


@never_cache
@limits.INVITATIONS
@receipts.once
def carry_on(request: HttpRequest, link: str) -> HttpResponse:
    """Sign this device in as the guest who owns the link.

    A GET only asks for confirmation, because chat apps open links by themselves.
    """
    owner = User.objects.filter(device_link=link, is_guest=True, is_active=True).first()
    if owner and owner == request.user:
        return redirect("home")
    guest = guest_of(request)
    has_account = request.user.is_authenticated and not guest
    if owner and request.method == "POST" and not has_account:
        with transaction.atomic():
            if guest:
                absorb_guest(guest, owner)
            login(request, owner)
        return redirect("home")
    context = {"owner": owner, "has_account": has_account}
    return render(request, "accounts/carry_on.html", context, status=200 if owner else 404)


def _change_link(request: HttpRequest, guest: User, change: str) -> None:
    if change not in ("make", "revoke", "sign_out"):
        raise BadRequest("This page has no such form.")
    guest.device_link = (
        (guest.device_link or secrets.token_urlsafe(18)) if change == "make" else None
    )
    if change == "sign_out":
        # Django ends every session that was begun under another password.
        guest.set_unusable_password()
    guest.save(update_fields=["device_link", "password"])
    if change == "sign_out":
        # The session keeps its key, so that a lost reply cannot lock the guest out.
        request.session[HASH_SESSION_KEY] = guest.get_session_auth_hash()
        messages.success(request, "The link no longer works, and only this device is signed in.")
    elif change == "revoke":
        messages.success(request, "The link no longer works.")
