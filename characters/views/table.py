"""A group campaign's party screen."""

from django.http import HttpRequest, HttpResponse

from characters.forms.by_page import PLAYER_FORMS, forms_of
from characters.pages.context import PageContext
from characters.pages.dispatch import serve_page
from characters.pages.party_screen import addition
from characters.pages.rendering import TemplateContext
from characters.services.party import queries
from characters.services.party.secrets import latest_secrets
from rules.access import own_seat

SECRETS_SHOWN = 20


def table(request: HttpRequest, pk: int) -> HttpResponse:
    member = own_seat(request, pk)
    campaign = member.campaign
    forms = forms_of(campaign).referee if member.is_referee else PLAYER_FORMS
    added = addition()

    def context() -> TemplateContext:
        members = {each.user_id: each for each in queries.members_of(campaign)}
        sheets = queries.all_sheets(campaign)
        shown = None if "all" in request.GET else SECRETS_SHOWN
        latest, removed = [], []
        if member.is_referee:
            # Fetch one more than is shown, to learn whether there are older ones.
            latest = latest_secrets(campaign, shown and shown + 1)
            removed = latest_secrets(campaign, shown, removed=True)
        return added.context(request, member) | {
            "can_bring": queries.can_bring_character(member),
            "removed_secrets": removed,
            "members": members.values(),
            "hour": max((s.character.hour for s in sheets if s.character.approved), default=0),
            "party": [(sheet, members.get(sheet.character.owner_id)) for sheet in sheets],
            "own": [s.character for s in sheets if s.character.owner_id == member.user_id],
            "secrets": latest[:shown],
            "older_secrets": shown and (len(latest) > shown or len(removed) == shown),
        }

    page_context = PageContext(campaign=campaign, member=member)
    return serve_page(
        request, added.template, page_context, (*forms, *added.forms(member)), context
    )
