"""The page on which an adventure is read and played."""

from html import unescape

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import strip_tags
from django.views.decorators.http import require_safe

from characters.access import own_character
from characters.forms.by_page import forms_of
from characters.models import Character
from characters.pages.decorators import with_finished_character
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext
from characters.services.sheets import build_sheet
from characters.views.sheet import sheet_context, sheet_template, undo_context
from haven.accounts.navigation import redirect_page
from haven.adventures.forms.reading import PLAY_FORMS, PlayContext
from haven.adventures.models import Trial, Visit
from haven.adventures.services import editions, library
from haven.adventures.services.adventurers import SheetAdventurer
from haven.adventures.services.layout import lay_out
from haven.adventures.services.loaded_play import LoadedPlay, NoEditionError
from haven.adventures.services.stories import story_from
from haven.downloads import picture
from rules.engine.adventures import steps
from rules.engine.adventures.playing import Playing
from rules.engine.dice import GivenDice

LONGEST_ROUTE = 500


@with_finished_character
def read(request: HttpRequest, character: Character) -> HttpResponse:
    loaded = LoadedPlay.of(character)
    if loaded is None:
        is_solo = character.campaign.is_solo
        url = reverse("adventures:library") if is_solo else character.get_absolute_url()
        return redirect_page(request, url)
    return serve_page(
        request,
        "adventures/read.html",
        PlayContext(campaign=character.campaign, character=character, loaded=loaded),
        # The sheet's forms too, for it opens over the page.
        (*forms_of(character.campaign).sheet, *PLAY_FORMS),
        lambda: _context(request, character, loaded.refresh()),
    )


@require_safe
def play_picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    play = own_character(request, pk).plays.last()
    if data := play and editions.picture_of(play.edition, key):
        return picture(data)
    raise Http404


def _context(
    request: HttpRequest, character: Character, loaded: LoadedPlay | None
) -> TemplateContext:
    context = undo_context(request, character, character.journal.defer("changes").last())
    if request.GET.get("open") == "sheet":
        context |= sheet_context(request, character) | {"whole_sheet": sheet_template(character)}
    context |= {"sheet": build_sheet(character), "story": None}
    if character.campaign.is_trial:
        context["trial"] = Trial.objects.filter(character=character).first()
    if loaded is None:
        return context
    play = loaded.play
    context |= {"play": play, "story": story_from(character, play)}
    if counters := play.memory.counters:
        context["counter"] = (counters[0], play.memory.codewords.get(counters[0], 0))
    try:
        context["head"] = loaded.require_head()
        if play.turns <= 1:
            context["introduction"] = introduction = loaded.introduction()
            # The library's card has shown a short one already.
            words = " ".join(unescape(strip_tags(introduction)).split())
            context["folds_introduction"] = play.page and words == loaded.require_head().blurb
        if play.page:
            context |= _page_context(request, loaded, loaded.playing(GivenDice(())))
    except NoEditionError as error:
        context["no_edition"] = str(error)
    return context


def _page_context(request: HttpRequest, loaded: LoadedPlay, playing: Playing) -> TemplateContext:
    adventurer, waiting = playing.adventurer, playing.waiting
    assert isinstance(adventurer, SheetAdventurer)
    context: TemplateContext = {
        "sheet": adventurer.sheet,
        "layout": lay_out(playing),
        "may_turn_anywhere": playing.may_turn_anywhere,
        "stop": waiting and str(waiting.__struct_config__.tag),
        "fight": loaded.fight(),
    }
    match waiting:
        case steps.Test():
            subjects = [playing.subject] if playing.subject else adventurer.stand_ins()
            tests = [(each, adventurer.describe_test(waiting, each)) for each in subjects]
            context |= {"test": waiting, "tests": tests, "is_tied": playing.page.is_tied}
        case steps.RollDice(code):
            context["code"] = code
        case steps.Fight():
            context["setup"] = playing.fight_setup()
        case steps.Go(is_dead=is_dead):
            context["is_dead_link"] = is_dead
    if playing.ending and not (waiting or context["fight"]):
        context |= _ending_context(request, loaded) | {"ending": playing.ending}
    return context


def _ending_context(request: HttpRequest, loaded: LoadedPlay) -> TemplateContext:
    character, play = loaded.character, loaded.play
    visits = list(Visit.objects.filter(character=character))
    progress = library.progress_of(request.user, [play.edition])
    return {
        "route": [visit.heading for visit in visits[-LONGEST_ROUTE:]],
        "route_is_cut": len(visits) > LONGEST_ROUTE,
        "fights": [fight for visit in visits for fight in visit.fights],
        "progress": progress.get(play.edition, library.Progress()),
    }
