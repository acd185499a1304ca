"""The pages that a whole table shares: people and handouts, the stash, and the shared screen."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.pages.context import PageContext
from characters.pages.dispatch import serve_page
from characters.pages.forms import ActionForm
from characters.pages.rendering import TemplateContext, render_page
from characters.services.party import queries
from characters.services.party.date import party_hour
from haven import downloads
from haven.evenings.forms import people as people_forms
from haven.evenings.forms import treasure as treasure_forms
from haven.evenings.forms.scenes import ImproviseForm
from haven.evenings.services import shared_screen, stash
from haven.evenings.services.pictures import picture_for
from haven.evenings.services.visibility import cards_for
from rules.access import own_seat
from rules.models import Campaign


def people(request: HttpRequest, pk: int) -> HttpResponse:
    member = own_seat(request, pk)
    forms: list[type[ActionForm]] = [
        people_forms.RemoveNoteForm,
        people_forms.SharedNoteForm,
        people_forms.ShowHandoutForm,
    ]
    if member.is_referee:
        forms += [
            ImproviseForm,
            people_forms.FightPersonForm,
            people_forms.HealPersonForm,
            people_forms.IntroduceForm,
            people_forms.NewHandoutForm,
            people_forms.RoleForm,
        ]

    def context() -> TemplateContext:
        cast, handouts, notes = cards_for(member)
        members = list(member.campaign.members.all())
        return {"cast": cast, "handouts": handouts, "notes": notes, "members": members}

    page_context = PageContext(campaign=member.campaign, member=member)
    return serve_page(request, "evenings/people.html", page_context, forms, context)


def treasure(request: HttpRequest, pk: int) -> HttpResponse:
    member = own_seat(request, pk)
    forms: list[type[ActionForm]] = [treasure_forms.ClaimForm, treasure_forms.PutInForm]
    if member.is_referee:
        forms += [ImproviseForm, treasure_forms.DiscardForm, treasure_forms.SplitForm]

    def context() -> TemplateContext:
        takers = [each for each in treasure_forms.characters_of(member) if not each.stats.dead]
        return stash_context(member.campaign) | {"takers": takers}

    page_context = PageContext(campaign=member.campaign, member=member)
    return serve_page(request, "evenings/treasure.html", page_context, forms, context)


def stash_context(campaign: Campaign) -> TemplateContext:
    stacks, sharers = list(campaign.stash.all()), stash.sharers(campaign)
    purse = next((each for each in stacks if each.item is None), None)
    share, left = divmod(purse.quantity, len(sharers)) if purse and sharers else (0, 0)
    things = [each for each in stacks if each.item]
    return {"things": things, "purse": purse, "sharers": sharers, "share": share, "left": left}


@require_safe
def screen(request: HttpRequest, pk: int) -> HttpResponse:
    """The same for every member, so that a referee can put it where the players see it."""
    campaign = own_seat(request, pk).campaign
    sheets = queries.sheets_of(campaign, queries.present_characters(campaign))
    fight = shared_screen.open_fight(campaign)
    context = {
        "campaign": campaign,
        "sheets": sheets,
        "hour": party_hour(campaign),
        "staged": shared_screen.latest_shown(campaign),
        "previous": campaign.evenings.last(),
        "is_shared": True,
        **(fight._asdict() if fight else {}),
    }
    return render_page(request, "evenings/screen.html", context)


@require_safe
def picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    if jpeg := picture_for(own_seat(request, pk), key):
        return downloads.picture(jpeg)
    raise Http404
