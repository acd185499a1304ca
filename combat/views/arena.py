from django.http import HttpRequest, HttpResponse

from characters.models import Character
from characters.services.sheets import build_sheet
from characters.views.page import Context, go, page
from characters.views.sheet import in_play
from combat.forms import arena as forms
from combat.forms.paste import PasteForm
from combat.services import bestiary, fights
from rules.engine.terms import GAMEBOOK_SYSTEMS

PAST_FIGHTS = 10


@in_play
def arena(request: HttpRequest, character: Character) -> HttpResponse:
    """Choose a foe, or go back to the fight that is waiting."""
    if character.fighting:
        return go(request, fights.fights_of(character, 1)[0].get_absolute_url())

    def context() -> Context:
        sheet = build_sheet(character)
        return {
            "sheet": sheet,
            "unfit": fights.why_unfit(sheet),
            "systems": GAMEBOOK_SYSTEMS,
            "encounters": bestiary.encounters_for(character.campaign),
            "past": fights.fights_of(character, PAST_FIGHTS),
        }

    typed = forms.TypedGamebookFoeForm if character.is_hero else forms.TypedCrusadersFoeForm
    kinds = (forms.SystemForm, forms.PreparedForm, forms.BestiaryForm, typed, PasteForm)
    return page(request, "combat/arena.html", character, kinds, context)
