"""Odds are pages of their own, which other pages load when they are done."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from characters.access import own_character
from characters.pages.dispatch import page
from characters.pages.rendering import Context, show
from characters.services.creation import steps
from characters.services.sheets import build_sheet
from combat.access import fight_for
from combat.forms.odds import AuthorsForm, VariedForm, WantedForm
from combat.models import CrusadersEncounter, GamebookEncounter
from combat.services import balancing, bestiary, prospects
from combat.services.bouts import Bout
from combat.services.reckoning import Reckoner
from haven.accounts import limits
from rules.access import own_seat, refereed_campaign
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.models import Campaign
from rules.services.reference import starter_campaign

NEAR_ENOUGH = 0.05
STILL = {"still": True}
"""Keeps a page that is costly to draw from following its campaign's changes."""


@require_safe
def in_fight(request: HttpRequest, pk: int) -> HttpResponse:
    """Every phone asks after every move, so only one that causes work counts against the limit."""
    fight = fight_for(request, pk)
    _require_sight(request, fight.campaign)
    bout, reckoner = Bout(fight), Reckoner(partial(limits.ODDS.spend, request))
    context = {"fight": fight, "campaign": fight.campaign, "reckoner": reckoner}
    if not fight.outcome:
        odds, choices = prospects.in_fight(bout, request.GET.get("as", ""), reckoner)
        context |= {"odds": odds, "choices": choices, "system": fight.state.system}
    return show(request, "odds/fight.html", context | STILL | {"swing": prospects.swing(bout)})


@require_safe
@limits.ODDS
def in_shop(request: HttpRequest, pk: int) -> HttpResponse:
    character = own_character(request, pk)
    _require_sight(request, character.campaign)
    if steps.blocker(character, steps.SHOP):
        raise Http404
    source = prospects.bestiary_for(character.campaign, request.user)
    foes = bestiary.foes_for(source)
    foe = next((each for each in foes if str(each.pk) == request.GET.get("foe")), None)
    reckoner = Reckoner()
    context: Context = {"character": character, "campaign": character.campaign}
    context |= {"foes": foes, "foe": foe, "reckoner": reckoner}
    if foe:
        try:
            state, odds, wares = prospects.in_shop(build_sheet(character), source, foe, reckoner)
            context |= {"system": state.system, "odds": odds, "wares": wares}
            context["quiver"] = prospects.QUIVER
        except RuleError as error:
            context["fault"] = error
    return show(request, "odds/shop.html", context | STILL)


@require_safe
@limits.ODDS
def of_encounters(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, reckoner = refereed_campaign(request, pk), Reckoner()
    sheets = balancing.party_of(campaign, request.GET.getlist("without"))
    answers = balancing.against_party(campaign, sheets, bestiary.encounters_for(campaign), reckoner)
    context = {"campaign": campaign, "sheets": sheets, "answers": answers, "reckoner": reckoner}
    systems = dict.fromkeys(system for system, _ in answers.values())
    return show(request, "odds/encounters.html", context | STILL | {"systems": systems})


@limits.ODDS
def of_encounter(request: HttpRequest, pk: int, encounter: int) -> HttpResponse:
    campaign = refereed_campaign(request, pk)
    model = GamebookEncounter if campaign.is_gamebook else CrusadersEncounter
    row: Any = get_object_or_404(model, pk=encounter, rulebook=campaign.rulebook_id)
    sheets = balancing.party_of(campaign, without := request.GET.getlist("without"))
    asked = "chance" in request.GET
    wanted = WantedForm(request.GET) if asked else WantedForm(initial={"chance": 75})

    def context() -> Context:
        found: Context = {
            "sheets": sheets,
            "wanted": wanted,
            "without": without,
            "reckoner": Reckoner(),
        }
        try:
            if sheets:
                found["balance"] = balancing.Balance(
                    campaign, sheets, row.spec(), found["reckoner"]
                )
            if sheets and wanted.is_valid():
                chance = wanted.cleaned_data["chance"] / 100
                found["proposals"] = nearest = found["balance"].proposals(chance)
                found["far_off"] = nearest and abs(nearest[0].odds.win - chance) > NEAR_ENOUGH
        except RuleError as error:
            found["fault"] = error
        return found

    scene: Context = {"encounter": row, "party": [each.character for each in sheets]}
    if not campaign.is_solo:
        scene["member"] = own_seat(request, pk)
    subject = sheets[0].character if campaign.is_solo and sheets else campaign
    return page(request, "odds/encounter.html", subject, [VariedForm], context, still=True, **scene)


@limits.ODDS
def for_authors(request: HttpRequest) -> HttpResponse:
    campaign, reckoner = starter_campaign(Game.GAMEBOOK), Reckoner()
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = AuthorsForm(campaign, *posted)
    context: Context = {"form": form, "reckoner": reckoner}
    if form.complete:
        campaign.combat_system = form.cleaned_data["system"]
        try:
            encounter = form.completed().encounter()
            context["map"] = balancing.HeatMap(campaign, encounter, form.kit, reckoner)
        except RuleError as error:
            form.add_error("text", str(error))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return show(request, "odds/authors.html", context, status)


def _require_sight(request: HttpRequest, campaign: Campaign) -> None:
    if not prospects.may_see_odds(campaign, request.user):
        raise Http404
