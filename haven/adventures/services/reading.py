"""What a reader does in an adventure. Each act is one journal entry.

A choice starts a run of linked entries, which its section's rolls join, so that one undo takes
them all back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from characters.services import bookmarks
from characters.services.guards import require_no_fight
from characters.services.journal import Author, Change, character_change, link_together
from characters.services.undo import next_to_undo
from combat.models import Fight
from combat.services.fights import start_fight
from haven.adventures.models import Found, Play, Visit
from haven.adventures.services.adventurers import adventurer_of
from haven.adventures.services.loaded_play import LoadedPlay
from rules.engine.adventures import steps
from rules.engine.adventures.fights import result_of
from rules.engine.adventures.playing import Playing
from rules.engine.adventures.progress import Ending, Result
from rules.engine.errors import RuleError

KIND = "adventure"


def begin(loaded: LoadedPlay, author: Author) -> None:
    """Enter the first section, leaving a bookmark from which to try again."""
    with _change(loaded, author, joins=True) as change:
        if loaded.play.page is not None:
            raise RuleError("The adventure has begun already.")
        if not loaded.character.bookmarks.filter(key=loaded.play.key).exists():
            bookmarks.add_bookmark(change, f"The start of {loaded.play}", loaded.play.key)
        _enter_first_section(loaded, change, author)


def try_again(loaded: LoadedPlay, author: Author) -> None:
    """Start afresh, with the character as they were when they set out."""
    with _change(loaded, author) as change:
        bookmarks.restore_bookmark(change, loaded.play.key)
        play = Play.objects.filter(character=loaded.character, key=loaded.play.key).first()
        if play is None:
            raise RuleError("That bookmark is not of this adventure.")
        loaded.play = play
        _enter_first_section(loaded, change, author)


def use_step(loaded: LoadedPlay, author: Author, index: int) -> Fight | str:
    """Take the choice, offer or suggestion with that index.

    Returns the fight that this starts, or else what the page itself will not say.
    """
    seen = loaded.playing(author.dice)
    step = dict(seen.shown(steps.BaseStep)).get(index)
    if isinstance(step, steps.Suggestion) and not step.is_inline:
        # The stat block's button changes only the page, which is saved with the fight's start.
        seen.tap(index)
        return _start_fight(loaded, author, seen)
    with _act(loaded, author) as (playing, change):
        if isinstance(step, steps.Offer):
            change.link = None
            playing.take(index)
        elif isinstance(step, steps.Suggestion):
            playing.tap(index)
        else:
            playing.choose(index)
    return change.summary if isinstance(step, steps.Offer) else ""


def go_on(loaded: LoadedPlay, author: Author) -> None:
    _play(loaded, author, Playing.go_on)


def answer(loaded: LoadedPlay, author: Author, typed: str) -> None:
    _play(loaded, author, lambda playing: playing.answer(typed))


def turn_to(loaded: LoadedPlay, author: Author, typed: str) -> None:
    _play(loaded, author, lambda playing: playing.turn_to(typed, loaded.name_for))


def roll(loaded: LoadedPlay, author: Author, stand_in: str = "") -> None:
    _play(loaded, author, lambda playing: playing.roll(stand_in), joins=True)


def accept_tie(loaded: LoadedPlay, author: Author) -> None:
    _play(loaded, author, Playing.accept_tie, joins=True)


def fight(loaded: LoadedPlay, author: Author) -> Fight | None:
    """Start the fight that is waiting. A character with no Hit Points is beaten without one."""
    playing = loaded.playing(author.dice)
    if playing.adventurer.score("life"):
        return _start_fight(loaded, author, playing)
    _play(loaded, author, lambda playing: playing.end_fight(Result.DEFEATED))
    return None


@transaction.atomic
def _start_fight(loaded: LoadedPlay, author: Author, playing: Playing) -> Fight:
    character, (encounter, allies, rules) = loaded.character, playing.fight_setup()
    if loaded.fight():
        raise RuleError("That fight has been started already.")
    loaded.mark_changing()
    started = start_fight(character.campaign, [character], author, encounter, allies, rules)
    with character_change(character, Author(author.user), "fight") as change:
        # Linked to the fight's start, so that one undo takes back both.
        change.link, change.summary = started.steps.earliest("pk").pk, f"Faced {started}."
        change.update(loaded.play, fight=started.pk, page=playing.page)
    return started


def read_on(loaded: LoadedPlay, author: Author) -> None:
    """Hand the result of the fight back to its section."""
    with _act(loaded, author) as (playing, change):
        fought = loaded.fight()
        if fought is None or not fought.outcome:
            raise RuleError("There is no fight that has just ended.")
        playing.end_fight(result_of(fought.state))
        change.update(loaded.play, fight=None)
        if visit := Visit.objects.filter(character=loaded.character).last():
            change.update(visit, fights=(*visit.fights, playing.reports[0].text))


def _play(
    loaded: LoadedPlay, author: Author, act: Callable[[Playing], None], *, joins: bool = False
) -> None:
    with _act(loaded, author, joins=joins) as (playing, _):
        act(playing)


@contextmanager
def _act(
    loaded: LoadedPlay, author: Author, *, joins: bool = False
) -> Iterator[tuple[Playing, Change]]:
    with _change(loaded, author, joins=joins) as change:
        playing = loaded.playing(author.dice, change)
        yield playing, change
        _save(loaded, change, playing)


@contextmanager
def _change(loaded: LoadedPlay, author: Author, *, joins: bool = False) -> Iterator[Change]:
    """A change that starts a run of linked entries, or `joins` the one that the journal ends in."""
    character = loaded.character
    # The play was read before the lock, so the character's version must be the one read with it.
    seen = character.version if author.version is None else author.version
    loaded.mark_changing()
    with character_change(character, Author(author.user, seen, author.dice), KIND) as change:
        require_no_fight(character)
        latest = next_to_undo(character) if joins else None
        if latest and latest.kind == KIND and latest.link:
            change.link = latest.link
        else:
            link_together(change)
        yield change
    loaded.mark_current()


def _enter_first_section(loaded: LoadedPlay, change: Change, author: Author) -> None:
    adventurer = adventurer_of(loaded.character, author.dice, change)
    _save(
        loaded, change, Playing.begin(loaded.require_head(), loaded.find, adventurer, author.dice)
    )


def _save(loaded: LoadedPlay, change: Change, playing: Playing) -> None:
    play, section, ending = loaded.play, playing.section, playing.page.ending
    said = [report.text for report in playing.reports]
    values: dict[str, object] = {"page": playing.page, "memory": playing.memory}
    is_new = False
    if playing.has_turned:
        is_new = not Visit.objects.filter(character=loaded.character, section=section.name).exists()
        values |= {"heading": section.title, "turns": play.turns + 1, "is_return": not is_new}
        values["fight"] = None
        change.create(Visit, section=section.name, heading=section.title)
        said.insert(0, f"Turned to {section.title.rstrip('.?!')}.")
    # A fall is no ending of the book's own.
    is_book_ending = ending and not playing.has_fallen
    if is_new or is_book_ending:
        _record_found(loaded, section.name, ending if is_book_ending else None)
    change.update(play, **values)
    change.summary, change.reason = " ".join(said) or f"Went on in {section.title}.", ""


def _record_found(loaded: LoadedPlay, section: str, ending: Ending | None) -> None:
    place = {"user_id": loaded.character.owner_id, "edition_id": loaded.play.edition}
    Found.objects.bulk_create([Found(**place, section=section)], ignore_conflicts=True)
    if ending:
        found = Found.objects.filter(**place, section=section)
        found.exclude(ending=Ending.WON.value).update(ending=ending.value)
