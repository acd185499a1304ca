"""A group campaign's own pages: joining it, its party screen, and the poll that keeps it live."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from characters.forms import party as grants
from characters.forms import seating
from characters.forms.base import ActionForm
from characters.services import party
from characters.views.page import Context, page, show
from haven.accounts import limits, receipts
from haven.accounts.models import User
from haven.accounts.services import ensure_user
from rules.access import own_seat, pulse_of, seats_of
from rules.engine.errors import RuleError
from rules.models import Campaign
from rules.services.campaigns import join_campaign

SECRETS_SHOWN = 20

PLAYER_FORMS = (seating.MakeHereForm, seating.BringForm, seating.LeaveTableForm)
REFEREE_FORMS = (
    *(seating.InviteForm, seating.ApproveForm, seating.HandOverForm, seating.RemoveMemberForm),
    *(grants.GrantMoneyForm, grants.GrantItemForm, grants.ClockForm, grants.CallForm),
    *(grants.CorrectForm, grants.SecretRollForm, grants.PrivateNoteForm, grants.RemoveSecretForm),
    seating.CloseForm,
)
CRUSADER_FORMS = (grants.GrantFaithForm, grants.GrantLevelForm)


@limits.INVITATIONS
@receipts.once
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=invitation)
    if seats_of(request.user).filter(campaign=campaign).exists():
        return redirect(campaign)
    known = isinstance(user := request.user, User) and (user.first_name or not user.is_guest)
    posted = request.POST if request.method == "POST" else None
    form = seating.JoinForm(posted, initial={"name": str(request.user) if known else ""})
    if form.is_valid():
        try:
            join_campaign(campaign, ensure_user(request, invited=True), form.cleaned_data["name"])
            return redirect(campaign)
        except RuleError as error:
            messages.error(request, str(error))
    status = HTTPStatus.OK if posted is None else HTTPStatus.UNPROCESSABLE_ENTITY
    return show(request, "characters/join.html", {"form": form, "invited_to": campaign}, status)


def table(request: HttpRequest, pk: int) -> HttpResponse:
    member = own_seat(request, pk)
    campaign = member.campaign
    kinds: list[type[ActionForm]] = [*PLAYER_FORMS]
    if member.is_referee:
        kinds += REFEREE_FORMS if campaign.is_gamebook else (*REFEREE_FORMS, *CRUSADER_FORMS)

    def context() -> Context:
        members = {each.user_id: each for each in campaign.members.all()}
        sheets = party.sheets_of(campaign, party.present(campaign))
        secrets = campaign.secrets.all() if member.is_referee else campaign.secrets.none()
        shown = None if "all" in request.GET else SECRETS_SHOWN
        latest = list(secrets[: shown and shown + 1])
        return {
            "members": members.values(),
            "party": [(sheet, members.get(sheet.character.owner_id)) for sheet in sheets],
            "own": [s.character for s in sheets if s.character.owner_id == member.user_id],
            "secrets": latest[:shown],
            "older_secrets": shown and len(latest) > shown,
        }

    return page(request, "characters/table.html", campaign, kinds, context, member=member)


@require_safe
def pulse(request: HttpRequest, pk: int) -> HttpResponse:
    """204 while the campaign is as the phone last saw it, and 205 once it has changed."""
    for version in pulse_of(request, pk):
        same = request.GET.get("seen") == str(version)
        status = HTTPStatus.NO_CONTENT if same else HTTPStatus.RESET_CONTENT
        return HttpResponse(status=status, headers={"Cache-Control": "no-store"})
    raise Http404
