"""The odds pages. They are separate, so that other pages can load first and fetch them later."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from characters.access import own_character
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext, render_page
from characters.services.creation import steps
from characters.services.sheets import build_sheet
from combat.access import fight_to_show
from combat.forms.contexts import SetupContext
from combat.forms.odds import AuthorsForm, VariedForm, WantedForm
from combat.pages import allies_of, odds_runner_for, search_of
from combat.services import balancing, bestiary, player_odds
from combat.services.games import bestiary_of
from haven.accounts import limits
from haven.server.holding import gives_way
from rules.access import own_seat, refereed_campaign
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.models import Campaign
from rules.services.reference import starter_campaign

NEAR_ENOUGH = 0.05
STILL = {"still": True}
"""Context that stops a page which is costly to render from polling its campaign for changes."""


@gives_way
@require_safe
def in_fight(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the odds of a fight and of each choice in it.

    Every phone asks after every move, so only a request that causes work counts against the rate
    limit.
    """
    loaded = fight_to_show(request, pk)
    fight = loaded.fight
    _require_odds_visible(request, fight.campaign)
    odds_runner = odds_runner_for(request, partial(limits.ODDS.spend, request))
    context = {"fight": fight, "campaign": fight.campaign, "odds_runner": odds_runner}
    if not fight.outcome:
        odds, choices = player_odds.in_fight(loaded, request.GET.get("as", ""), odds_runner)
        context |= {"odds": odds, "choices": choices, "system": fight.state.system}
    return render_page(
        request, "odds/fight.html", context | STILL | {"swing": player_odds.chance_history(loaded)}
    )


@require_safe
@limits.ODDS
def in_shop(request: HttpRequest, pk: int) -> HttpResponse:
    character = own_character(request, pk)
    _require_odds_visible(request, character.campaign)
    if steps.blocking_step(character, steps.SHOP):
        raise Http404
    source = player_odds.bestiary_for(character.campaign, request.user)
    foes = bestiary.foes_for(source)
    foe = next((each for each in foes if str(each.pk) == request.GET.get("foe")), None)
    odds_runner = odds_runner_for(request)
    context: TemplateContext = {"character": character, "campaign": character.campaign}
    context |= {"foes": foes, "foe": foe, "odds_runner": odds_runner}
    if foe:
        try:
            state, odds, wares = player_odds.in_shop(
                build_sheet(character), source, foe, odds_runner
            )
            context |= {"system": state.system, "odds": odds, "wares": wares}
            context["quiver"] = player_odds.QUIVER
        except RuleError as error:
            context["fault"] = error
    return render_page(request, "odds/shop.html", context | STILL)


@require_safe
@limits.ODDS
def of_encounters(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, odds_runner = refereed_campaign(request, pk), odds_runner_for(request)
    sheets = balancing.party_of(campaign, request.GET.getlist("without"))
    encounters = bestiary.shortlist(bestiary.encounters_for(campaign), search_of(request))
    allies = [ally.spec() for ally in allies_of(request, campaign)]
    answers = balancing.against_party(campaign, sheets, encounters, odds_runner, allies)
    context = {
        "campaign": campaign,
        "sheets": sheets,
        "answers": answers,
        "odds_runner": odds_runner,
    }
    systems = dict.fromkeys(system for system, _ in answers.values())
    return render_page(request, "odds/encounters.html", context | STILL | {"systems": systems})


@limits.ODDS
def of_encounter(request: HttpRequest, pk: int, encounter: int) -> HttpResponse:
    campaign = refereed_campaign(request, pk)
    model = bestiary_of(campaign.game).ENCOUNTER_MODEL
    row: Any = get_object_or_404(model, pk=encounter, rulebook=campaign.rulebook_id)
    sheets = balancing.party_of(campaign, without := request.GET.getlist("without"))
    allies = allies_of(request, campaign)
    asked = "chance" in request.GET
    wanted = WantedForm(request.GET) if asked else WantedForm(initial={"chance": 75})

    def context() -> TemplateContext:
        found: TemplateContext = {
            "sheets": sheets,
            "wanted": wanted,
            "without": without,
            "odds_runner": odds_runner_for(request),
            **STILL,
        }
        try:
            if sheets:
                found["balance"] = balancing.Balance(
                    campaign,
                    sheets,
                    row.spec(),
                    found["odds_runner"],
                    [ally.spec() for ally in allies],
                )
            if sheets and wanted.is_valid():
                chance = wanted.cleaned_data["chance"] / 100
                found["proposals"] = nearest = found["balance"].proposals(chance)
                found["far_off"] = nearest and abs(nearest[0].odds.win - chance) > NEAR_ENOUGH
        except RuleError as error:
            found["fault"] = error
        return found

    party = [sheet.character for sheet in sheets]
    setup = SetupContext(
        campaign=campaign,
        character=party[0] if campaign.is_solo and party else None,
        member=None if campaign.is_solo else own_seat(request, pk),
        party=party,
        allies=allies,
        encounter=row,
    )
    return serve_page(request, "odds/encounter.html", setup, [VariedForm], context)


@limits.ODDS
def for_authors(request: HttpRequest) -> HttpResponse:
    campaign, odds_runner = (
        starter_campaign(Game.GAMEBOOK),
        odds_runner_for(request, only_reads=True),
    )
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = AuthorsForm(campaign, *posted)
    context: TemplateContext = {"form": form, "odds_runner": odds_runner}
    if form.complete:
        campaign.combat_system = form.cleaned_data["system"]
        try:
            encounter = form.completed().encounter()
            context["map"] = balancing.HeatMap(campaign, encounter, form.kit, odds_runner)
        except RuleError as error:
            form.add_error("text", str(error))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render_page(request, "odds/authors.html", context, status)


def _require_odds_visible(request: HttpRequest, campaign: Campaign) -> None:
    if not player_odds.may_see_odds(campaign, request.user):
        raise Http404
