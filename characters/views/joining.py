"""The invitation's page: taking a new seat, or asking for an old one back."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters.forms.party.seating import ClaimForm, JoinForm
from characters.pages.rendering import render_page
from characters.services.party import claims
from haven.accounts import limits, receipts
from haven.accounts.models import User
from haven.accounts.navigation import is_htmx, redirect_page
from haven.accounts.services import ensure_user
from rules.access import seats_of
from rules.engine.errors import RuleError
from rules.models import Campaign, SeatClaim
from rules.services.campaigns import join_campaign


@receipts.once
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    claim = None
    if isinstance(request.user, User):
        waiting = SeatClaim.objects.filter(user=request.user)
        claim = waiting.filter(member__campaign__invitation=invitation).first()
    if claim and is_htmx(request):
        # A waiting page polls every few seconds, which must not use up a whole club's rate limit.
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    limits.INVITATIONS.spend(request)
    campaign = get_object_or_404(Campaign, invitation=invitation)
    if seats_of(request.user).filter(campaign=campaign).exists():
        return redirect_page(request, campaign.get_absolute_url())
    if is_htmx(request) and request.method == "GET":
        messages.warning(request, "The referee did not confirm that seat.")
        return redirect_page(request, request.path)
    posted = request.POST if request.method == "POST" else None
    is_claim = "seat" in request.POST
    user = request.user
    has_name = isinstance(user, User) and (user.first_name or not user.is_guest)
    form = JoinForm(None if is_claim else posted, initial={"name": str(user) if has_name else ""})
    claim_form = ClaimForm(campaign, posted if is_claim else None)
    try:
        if form.is_valid():
            join_campaign(campaign, ensure_user(request, invited=True), form.cleaned_data["name"])
            return redirect(campaign)
        if claim_form.is_valid():
            claims.claim_seat(claim_form.cleaned_data["seat"], ensure_user(request, invited=True))
            return redirect(request.path)
    except RuleError as error:
        messages.error(request, str(error))
    context = {"form": form, "claim_form": claim_form, "claim": claim, "invited_to": campaign}
    status = HTTPStatus.OK if posted is None else HTTPStatus.UNPROCESSABLE_ENTITY
    return render_page(request, "characters/join.html", context, status)
