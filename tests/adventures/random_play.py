"""Plays an adventure by chance, through the services."""

from characters.services.journal import Author
from combat.services.fights import run_fight
from haven.adventures.services import reading
from haven.adventures.services.loaded_play import LoadedPlay
from rules.engine.adventures import steps
from rules.engine.dice import RandomDice
from tests.characters.helpers import fresh


def play_by_chance(character, random, acts, after_each=lambda playing: None):
    """Make up to that many acts, or fewer if the play ends or sticks. Returns the engine's play."""
    for _ in range(acts):
        loaded = LoadedPlay.of(fresh(character))
        author = Author(character.owner, dice=RandomDice(random))
        playing = loaded.playing(author.dice)
        after_each(playing)
        if playing.is_over or not _act(loaded, playing, author, random):
            break
    return LoadedPlay.of(fresh(character)).playing(RandomDice(random))


def _act(loaded, playing, author, random):
    match playing.waiting:
        case steps.Go(is_dead=True):
            return False
        case steps.Go():
            reading.go_on(loaded, author)
        case steps.Fight():
            if fight := loaded.fight() or reading.fight(loaded, author):
                while not fight.outcome:
                    actor = fight.state.fighters[0].id
                    run_fight(fight, Author(author.user, dice=RandomDice(random)), actor, 0)
                reading.read_on(LoadedPlay.of(fresh(loaded.character)), author)
        case steps.Test() | steps.RollDice():
            reading.roll(loaded, author, random.choice(playing.adventurer.stand_ins()))
        case _:
            shown = playing.shown(steps.Choice | steps.Offer | steps.Suggestion)
            usable = [index for index, _ in shown if playing.why_shut(index) == ""]
            if not usable:
                return False
            reading.use_step(loaded, author, random.choice(usable))
    return True
