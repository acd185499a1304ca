"""Choosing foes: for a lone character, for a party, or to join a fight that is under way."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters.models import Character
from characters.pages.context import PageContext
from characters.pages.decorators import with_finished_character
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext
from characters.services.party import queries
from characters.services.sheets import build_sheet
from combat.access import fight_for
from combat.forms import arena as forms
from combat.forms.contexts import SetupContext
from combat.forms.paste import PasteForm
from combat.pages import allies_of, search_of
from combat.services import bestiary, fights
from combat.services.followers import followers_of
from haven.accounts.navigation import redirect_page
from rules.access import own_seat
from rules.engine.fight.registry import get_system, systems_of

PAST_FIGHTS = 10


@with_finished_character
def set_up_fight(request: HttpRequest, character: Character) -> HttpResponse:
    """Choose a foe, or go back to the fight that is waiting."""
    campaign = character.campaign
    if character.fighting and (fight := fights.current_fight(character)):
        return redirect_page(request, fight.get_absolute_url())
    past = fights.fights_of(character, PAST_FIGHTS)
    if campaign.is_solo:
        sheet = build_sheet(character)
        more = {"sheet": sheet, "unfit": fights.why_unfit(sheet), "past": past}
        setup = SetupContext(campaign=campaign, character=character, party=[character])
        return _choose_foes(request, setup, more)
    if campaign.is_refereed_by(request.user):
        return redirect_page(request, reverse("combat:muster", args=[campaign.pk]))
    page_context = PageContext.for_character(character)
    return serve_page(request, "combat/waiting.html", page_context, [], lambda: {"past": past})


def set_up_party_fight(request: HttpRequest, pk: int) -> HttpResponse:
    """Choose foes for the party: every fit character except those that `?without=` names."""
    member = own_seat(request, pk, is_referee=True)
    campaign, without = member.campaign, set(request.GET.getlist("without"))
    lines, chosen = [], []
    away = set(campaign.members.filter(is_away=True).values_list("user", flat=True))
    for sheet in queries.sheets_of(campaign, queries.playing_characters(campaign)):
        key, unfit = str(sheet.character.pk), fights.why_unfit(sheet)
        unfit = "Their player is away." if sheet.character.owner_id in away else unfit
        lines.append((sheet, unfit, key not in without, sorted(without ^ {key})))
        if not unfit and key not in without:
            chosen.append(sheet.character)
    more = {
        "lines": lines,
        "followers": followers_of(campaign),
        "unfit": "" if chosen else "Nobody is ready to fight.",
        "past": campaign.fights.defer("state").order_by("-pk")[:PAST_FIGHTS],
    }
    return _choose_foes(request, SetupContext(campaign=campaign, member=member, party=chosen), more)


def reinforce(request: HttpRequest, pk: int) -> HttpResponse:
    fight = fight_for(request, pk)
    member = own_seat(request, fight.campaign_id, is_referee=True)
    setup = SetupContext(campaign=fight.campaign, member=member, reinforced=fight)
    return _choose_foes(request, setup, {})


def _choose_foes(request: HttpRequest, setup: SetupContext, more: TemplateContext) -> HttpResponse:
    allies = [] if setup.reinforced else allies_of(request, setup.campaign)
    setup = replace(setup, search=search_of(request), allies=allies)
    campaign, fight = setup.campaign, setup.reinforced
    system = fight.state.system if fight else campaign.fight_system

    def context() -> TemplateContext:
        encounters = bestiary.encounters_for(campaign)
        return more | {
            "systems": systems_of(campaign.game),
            "system": system,
            "has_surprise": get_system(system).has_surprise,
            "encounters": bestiary.shortlist(encounters, setup.search),
            "has_many_encounters": len(encounters) > bestiary.MOST_LISTED,
            "most_listed": bestiary.MOST_LISTED,
            "without": request.GET.getlist("without"),
            "ally_lines": [
                (ally, [each.pk for each in (*allies[:place], *allies[place + 1 :])])
                for place, ally in enumerate(allies)
            ],
        }

    typed = forms.TypedGamebookFoeForm if campaign.is_gamebook else forms.TypedCrusadersFoeForm
    form_classes = (forms.SystemForm, forms.PreparedForm, forms.BestiaryForm, typed, PasteForm)
    return serve_page(request, "combat/arena.html", setup, form_classes, context)
