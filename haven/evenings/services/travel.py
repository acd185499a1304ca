"""Moves the party's date by whole days, with their meals and their sleep."""

from contextlib import ExitStack

from characters.services.effects import apply_effect
from characters.services.guards import require_no_fight
from characters.services.journal import TRAVEL, Author, Change, character_change, link_together
from characters.services.party import queries
from characters.services.party.date import party_hour
from haven.adventures.services.adventurers import adventurer_of
from haven.evenings.services.locking import as_referee
from haven.evenings.services.telling import tell
from rules.engine.effects import PassTime
from rules.engine.errors import RuleError
from rules.engine.recovery import HOURS_A_DAY, day_of
from rules.engine.travel import HOURS_OF_SLEEP, MAX_DAYS, meals_a_day
from rules.engine.words import counted, listed
from rules.models import Campaign, LogEntry, LogKind


def travel(campaign: Campaign, author: Author, days: int) -> str:
    """Returns what the table is told. One undo takes it back for everyone."""
    if not 1 <= days <= MAX_DAYS:
        raise RuleError(f"A journey takes from 1 to {MAX_DAYS} days.")
    with as_referee(campaign, author.user), ExitStack() as entries:
        party = [each for each in queries.playing_characters(campaign) if not each.stats.dead]
        if not party:
            raise RuleError("There is nobody to travel.")
        present, start = set(queries.present_characters(campaign)), party_hour(campaign)
        changes = [entries.enter_context(character_change(c, author, TRAVEL)) for c in party]
        link_together(*changes)
        hungry = []
        for change in changes:
            require_no_fight(change.character)
            # Whoever is away feeds themselves.
            if short := _go(change, author, start, days, eats=change.character in present):
                hungry.append(f"{change.character} ({counted(short, 'day')})")
        said = f"The party travels for {counted(days, 'day')}, to day {day_of(start) + days}. "
        said += f"Hungry: {listed(hungry)}." if hungry else "Everyone has eaten."
        tell(campaign, author.user, LogKind.TRAVEL, said, link=changes[0].link)
    return said


def _go(change: Change, author: Author, start: int, days: int, *, eats: bool) -> int:
    """Take one character along, and return the days on which they had too little to eat."""
    character, adventurer = change.character, adventurer_of(change.character, author.dice, change)
    if behind := start - character.hour:
        apply_effect(change, PassTime(behind))
    needed, life = meals_a_day(adventurer.knowledge()) if eats else 0, adventurer.score("life")
    meals = []
    for _ in range(days):
        adventurer.apply(PassTime(HOURS_A_DAY - HOURS_OF_SLEEP), "")
        meals.append(sum(bool(adventurer.eat()) for _ in range(needed)))
        adventurer.apply(PassTime(HOURS_OF_SLEEP, resting=True), "")
    short, healed = sum(each < needed for each in meals), adventurer.score("life") - life
    sentences = (
        f"Travelled for {counted(days, 'day')}, and ate {counted(sum(meals), 'meal')}.",
        f"Healed {healed}." if healed else "",
        f"Hungry for {counted(short, 'day')}." if short else "",
    )
    change.summary = " ".join(filter(None, sentences))
    return short


def undo_journey(link: int) -> None:
    """It stays in the log, but as nothing that a recap retells."""
    LogEntry.objects.filter(link=link).update(kind=LogKind.EVENT)


def redo_journey(link: int) -> None:
    LogEntry.objects.filter(link=link).update(kind=LogKind.TRAVEL)
