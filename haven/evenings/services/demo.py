"""Adds the sample campaigns, with the first evening half played in the C&K one."""

from secrets import SystemRandom

from django.db import transaction

from characters.services.creation.surprise import surprise_character
from characters.services.games import game_of
from characters.services.journal import Author
from characters.services.party import queries
from combat.models import Fight
from combat.services import fights
from combat.services.demo import Account, add_demo
from haven.evenings.services import adventures, cues, notes, scenes, stash, telling
from rules.engine.adventures import steps
from rules.engine.adventures.cues import Cue, CueKind
from rules.engine.fight.events import Outcome
from rules.engine.terms import Game
from rules.models import Campaign, Member

PLAYED = ("sickroom", "road", "ford", "monk")
STOPS_AT = "blackmere"
USED = (CueKind.PASSAGE, CueKind.PICTURE, CueKind.PERSON, CueKind.HANDOUT, CueKind.FIGHT)
RATIONS_EACH = 5


@transaction.atomic
def add_demo_with_story() -> tuple[Account, list[Account]]:
    """Returns the referee's account and the players'."""
    account, players = add_demo()
    campaign = Campaign.objects.get(referee__username=account.username, game=Game.CRUSADERS)
    referee, player, *_ = campaign.members.all()
    surprise_character(referee.user, campaign.game, SystemRandom(), group=campaign)
    own = adventures.begin_first_evening(campaign, referee.user)
    for name in PLAYED:
        if name != own.scene:
            scenes.go_to(own, referee.user, name)
        _play_scene(referee)
    telling.send_message(player, "Why would robbers leave the money box?")
    notes.add_note(player, "The abbot says to look to the stream.")
    scenes.go_to(own, referee.user, STOPS_AT)
    return account, players


def _play_scene(referee: Member) -> None:
    campaign, scene = referee.campaign, scenes.present_scene(referee.campaign)
    assert scene
    for cue in filter(_is_used, scene.cues):
        party = list(queries.playing_characters(campaign))
        order = cues.Order(referee=referee, author=Author(referee.user), ticked=party)
        cues.use_cue(scene.address, cue.key, order)
        _answer(referee)
    if scene.section.name == PLAYED[0]:
        stash.split_money(campaign, Author(referee.user))
        rations = campaign.stash.get()
        for character in queries.playing_characters(campaign):
            stash.claim(character, Author(character.owner), rations.pk, RATIONS_EACH)


def _is_used(cue: Cue) -> bool:
    is_plain_act = isinstance(cue.step, steps.Gain | steps.Test | steps.Travel)
    return not cue.is_guarded and (cue.kind in USED or is_plain_act)


def _answer(referee: Member) -> None:
    """Roll what has been called for, and drive off any foes before they can do real harm."""
    campaign = referee.campaign
    for character in queries.playing_characters(campaign):
        if character.called and not character.called.result:
            game_of(campaign).roll_called(character, Author(character.owner), character.called)
    for fight in Fight.objects.filter(campaign=campaign, outcome=""):
        fights.leave_fight(fight, Author(referee.user), Outcome.FLED)
