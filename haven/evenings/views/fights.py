"""The odds of a scene's fight, and the referee's screen after any fight."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.forms.by_page import forms_of
from characters.forms.party.grants import GrantFaithForm
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext, render_page
from characters.services.party import queries
from combat.access import fight_for
from combat.pages import odds_runner_for
from combat.services.balancing import party_of
from combat.services.fights import unrolled_fight_maker
from combat.services.loaded_fight import fighter_from
from haven.accounts import limits
from haven.evenings.forms import scenes as scene_forms
from haven.evenings.forms import treasure
from haven.evenings.services import aftermath, fights, scenes
from haven.evenings.views.table import stash_context
from rules.access import own_seat
from rules.engine.adventures.cues import CueKind
from rules.engine.errors import RuleError
from rules.engine.odds.slices import OddsQuestion

FORMS = (
    scene_forms.CueForm,
    scene_forms.GoFromElsewhereForm,
    scene_forms.ImproviseForm,
    treasure.SplitForm,
    treasure.TakeCaptiveForm,
    treasure.TakeWeaponsForm,
)


@require_safe
def odds(request: HttpRequest, pk: int) -> HttpResponse:
    """Of the fight whose key is `cue`, in the `scene` of that address, for everyone who is fit."""
    campaign = own_seat(request, pk, is_referee=True).campaign
    limits.ODDS.spend(request)
    scene, runner = (
        scenes.scene_at(campaign, request.GET.get("scene", "")),
        odds_runner_for(request),
    )
    context: TemplateContext = {"campaign": campaign, "odds_runner": runner, "still": True}
    try:
        cue = scene and scene.cue(request.GET.get("cue", ""))
        if not (scene and cue and cue.kind == CueKind.FIGHT):
            raise RuleError(scenes.CHANGED)
        if not (heroes := [fighter_from(sheet) for sheet in party_of(campaign)]):
            raise RuleError("Nobody is ready to fight.")
        encounter, allies, story = fights.setup_for(scene, cue)
        state = unrolled_fight_maker(campaign, allies, story)(heroes, encounter)
        (context["odds"],) = runner.ask([OddsQuestion(state)])
        context["helpers"] = [each.name for each in state.fighters if each.is_ally]
    except RuleError as error:
        context["fault"] = error
    return render_page(request, "evenings/odds.html", context)


def after_fight(request: HttpRequest, pk: int) -> HttpResponse:
    fight = fight_for(request, pk)
    member = own_seat(request, fight.campaign_id, is_referee=True)
    campaign = fight.campaign
    faith = [each for each in forms_of(campaign).referee if each is GrantFaithForm]

    def context() -> TemplateContext:
        (scene, cues), beaten = aftermath.rewards(fight), aftermath.beaten_foes(fight)
        return stash_context(campaign) | {
            "scene": scene,
            "cues": cues,
            "beaten": beaten,
            "armed": [each.fighter.id for each in beaten if each.weapon and not each.is_disarmed],
            "has_faith": bool(faith),
            "tickable": list(queries.present_characters(campaign)),
            "members": campaign.members.all(),
        }

    page_context = treasure.AftermathContext(campaign=campaign, member=member, fight=fight)
    return serve_page(request, "evenings/after.html", page_context, (*FORMS, *faith), context)
