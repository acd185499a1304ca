"""Sets a character out on an adventure, or takes them off it."""

from random import Random

from django.db import transaction

from characters.models import Character
from characters.services import roster
from characters.services.creation.surprise import finish_by_chance
from characters.services.guards import require_alive, require_no_fight
from characters.services.journal import Author, Change, character_change, link_together
from characters.services.stories import open_story
from haven.accounts.models import User
from haven.adventures.models import Edition, Play, Visit
from haven.adventures.services import reading
from haven.adventures.services.loaded_play import LoadedPlay
from rules.engine.adventures.book import Head
from rules.engine.adventures.progress import Memory
from rules.engine.errors import RuleError


def require_solo_adventure(head: Head) -> None:
    if head.is_refereed:
        raise RuleError("This adventure says “play: refereed”, so it is not for a lone reader.")


def why_not_free(character: Character, head: Head) -> str:
    """Why a character cannot set out on an adventure; blank if they can."""
    if character.campaign.game != head.game:
        return f"{character} belongs to the other game."
    if not character.campaign.is_solo:
        return f"{character} is with a group."
    try:
        require_no_fight(character)
        if character.finished:
            require_alive(character)
    except RuleError as error:
        return str(error)
    story = open_story(character)
    return f"{character} is in the middle of {story.title}." if story else ""


@transaction.atomic
def set_out(character: Character, author: Author, edition: Edition) -> None:
    """Start a play, and enter its first section unless that must wait for the reader.

    It waits while the character is unfinished, and for a reader who rolls their own dice.
    """
    require_solo_adventure(edition.head)
    with character_change(character, author, reading.KIND) as change:
        if reason := why_not_free(character, edition.head):
            raise RuleError(reason)
        _remove_play(change)
        play = change.create(Play, edition=edition.key, title=edition.head.title, memory=Memory())
        change.summary = f"Set out on {play}."
        link_together(change)
    if character.finished and not author.user.rolls_own_dice:
        reading.begin(LoadedPlay(character, play), Author(author.user, dice=author.dice))


@transaction.atomic
def set_out_with_new_character(owner: User, edition: Edition, random: Random | None) -> Character:
    """With `random`, Haven makes the character. Without it, they are left for the wizard."""
    character = new_character_for(owner, edition.head)
    if random:
        finish_by_chance(character, random)
    set_out(character, Author(owner), edition)
    return character


def new_character_for(owner: User, head: Head) -> Character:
    """Start a character with the adventure's era, combat and money."""
    character = roster.start_character(owner, head.game)
    campaign = character.campaign
    campaign.era = head.era or ""
    if campaign.is_gamebook:
        campaign.combat_system = head.combat.value
    campaign.starting_money = character.money = head.money
    campaign.save(update_fields=["era", "combat_system", "starting_money"])
    character.save(update_fields=["money"])
    return character


def give_up(character: Character, author: Author) -> str:
    """Leave the adventure. The character stays as they are."""
    with character_change(character, author, reading.KIND) as change:
        require_no_fight(character)
        play = Play.objects.filter(character=character).last()
        if play is None:
            raise RuleError(f"{character} is on no adventure.")
        change.summary = f"Left {play}."
        _remove_play(change)
    return change.summary


def _remove_play(change: Change) -> None:
    # Newest first, so that an undo puts the rows back in their order.
    for model in (Visit, Play):
        for row in model.objects.filter(character=change.character).reverse():
            change.delete(row)
