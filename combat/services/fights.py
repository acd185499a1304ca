"""Starting a fight, and what a player does in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from characters.models import Character
from characters.services.journal import Author, StaleError, referee_change
from characters.services.sheets import Sheet, build_sheet
from combat.models import Fight, Participant
from combat.models.fights import fighter_id
from combat.services.followers import followers_of, with_followers
from combat.services.games import bestiary_of
from combat.services.loaded_fight import LoadedFight, fighter_from
from combat.services.moves import Move, fight_move
from combat.signals import fight_started
from rules.engine.dice import Dice
from rules.engine.encounters import Encounter
from rules.engine.errors import RuleError
from rules.engine.fight import driver, start
from rules.engine.fight.allies import Ally
from rules.engine.fight.choices import Choice, Tactics
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import FightState, Play
from rules.engine.fight.story_rules import StoryRules
from rules.engine.terms import SystemName
from rules.models import Campaign
from rules.services.campaigns import lock_campaign


def fights_of(character: Character, most: int) -> list[Fight]:
    """The character's latest fights in their present campaign, newest first."""
    fights = Fight.objects.filter(participants__character=character, campaign=character.campaign_id)
    return list(fights.defer("state").order_by("-pk")[:most])


def current_fight(character: Character) -> Fight | None:
    """The open fight that the character is in, if any.

    It need not be their latest: they may have left that and been brought back into an earlier one.
    """
    fights = Fight.objects.filter(participants__character=character, outcome="").order_by("-pk")
    key = fighter_id(character.pk)
    return next((fight for fight in fights if not fight.state.fighter(key).gone), None)


def why_unfit(sheet: Sheet) -> str:
    """Why the character cannot start a fight; blank if they can."""
    character = sheet.character
    if character.fighting:
        return f"{character} is already in a fight."
    if sheet.dead:
        return f"{character} is dead."
    return "" if sheet.life else f"{character} is defeated, and must heal before fighting."


def choose_system(character: Character, author: Author, system: SystemName) -> None:
    with referee_change(character, author, "campaign") as change:
        change.summary = f"Chose {system.label} combat."
        change.update(character.campaign, combat_system=system.value)


def start_play(
    campaign: Campaign,
    heroes: Sequence[Any],
    encounter: Encounter,
    dice: Dice,
    allies: Sequence[Ally] = (),
    story: StoryRules | None = None,
) -> Play[Any]:
    """Begin a fight in the engine, by the campaign's rules."""
    table = bestiary_of(campaign.game).results_table(campaign)
    allies = with_followers(allies, followers_of(campaign), encounter)
    return start.begin_fight(
        heroes, encounter, campaign.fight_system, table, campaign.options, dice, allies, story
    )


def unrolled_fight_maker(
    campaign: Campaign, allies: Sequence[Ally] = (), story: StoryRules | None = None
) -> Callable[[Sequence[Any], Encounter], FightState[Any]]:
    """Return a function that sets up a fight by the campaign's rules, only for its odds."""
    system, table = campaign.fight_system, bestiary_of(campaign.game).results_table(campaign)
    followers = followers_of(campaign)

    def make(heroes: Sequence[Any], encounter: Encounter) -> FightState[Any]:
        everyone = with_followers(allies, followers, encounter)
        return start.unrolled_fight(
            heroes, encounter, system, table, campaign.options, everyone, story
        )

    return make


@transaction.atomic
def start_fight(
    campaign: Campaign,
    characters: Sequence[Character],
    author: Author,
    encounter: Encounter,
    allies: Sequence[Ally] = (),
    story: StoryRules | None = None,
) -> Fight:
    campaign.require_referee(author.user)
    lock_campaign(campaign)
    if not characters:
        raise RuleError("Nobody is ready to fight.")
    heroes = [read_fit_fighter(campaign, character, author.version) for character in characters]
    play = start_play(campaign, heroes, encounter, author.dice, allies, story)
    fight = Fight.objects.create(campaign=campaign, title=encounter.name, state=play.state)
    for character in characters:
        add_participant(fight, character)
    fight_started.send(Fight, fight=fight)
    move = Move(fight, author)
    move.play = play
    move.finish(first=True)
    for character in characters:
        character.refresh_from_db()
    return fight


def read_fit_fighter(campaign: Campaign, character: Character, seen: int | None = None) -> Any:
    """Reload the character and make a fighter of them, or raise if they cannot fight.

    Call it under the campaign's lock, because a character can be in only one fight at a time.
    """
    present = Character.objects.filter(campaign=campaign, deleted=False)
    try:
        character.refresh_from_db(from_queryset=present)
    except Character.DoesNotExist as error:
        raise StaleError from error
    if seen not in (None, character.version):
        raise StaleError
    sheet = build_sheet(character)
    if reason := why_unfit(sheet):
        raise RuleError(reason)
    return fighter_from(sheet)


def add_participant(fight: Fight, character: Character) -> None:
    last = Participant.objects.filter(character=character).last()
    tactics = last.tactics.carried_over if last else Tactics()
    fight.participants.get_or_create(character=character, defaults={"tactics": tactics})


def make_choice(
    fight: Fight, author: Author, choice: Choice, loaded: LoadedFight | None = None
) -> None:
    with fight_move(fight, author, choice.actor, loaded) as move:
        prompt = driver.prompt_for(move.state, choice.actor)
        if prompt and prompt.compelled and not fight.campaign.is_refereed_by(author.user):
            raise RuleError("A charmed fighter does not choose for themselves.")
        driver.choose(move.play, choice)


def run_fight(fight: Fight, author: Author, actor: str, until_life: int, **picks: str) -> None:
    """Play on until the fight ends or the actor is down to `until_life`.

    This makes everyone's choices, so only the referee may ask for it.
    """
    with fight_move(fight, author) as move:
        move.always_asks, move.actor = True, actor
        driver.run(move.play, move.standing_choices, actor, until_life, **picks)


def leave_fight(fight: Fight, author: Author, outcome: Outcome) -> None:
    with fight_move(fight, author) as move:
        driver.leave(move.play, outcome)


def set_tactics(fight: Fight, author: Author, actor: str, tactics: Tactics) -> None:
    """Save a character's standing choices, which also answer any prompt that is waiting."""
    with fight_move(fight, replace(author, version=None), actor) as move:
        participant = move.participants.get(actor)
        if participant is None:
            raise RuleError("Only a player's character has standing choices.")
        participant.tactics = tactics
        participant.save(update_fields=["tactics"])
