"""Applies a list of effects to a character as one journal entry, which one undo takes back."""

from collections.abc import Sequence

from characters.models import Character
from characters.services.games import game_of
from characters.services.guards import require_alive, require_no_fight
from characters.services.inventory import add_item, add_money, get_possession, remove_pieces
from characters.services.journal import Author, Change, character_change
from characters.services.stories import open_story
from rules.engine.dice import Roll
from rules.engine.effects import (
    ChangeMoney,
    Cure,
    Effect,
    GainCondition,
    GainItem,
    LoseItem,
    PassTime,
)
from rules.engine.errors import NoChangeError, RuleError
from rules.engine.names import find_name
from rules.engine.words import counted, times

MAX_CONDITIONS = 50
MAX_CLOCK = 10**9
BY_HAND = "by_hand"
"""The kind of a journal entry that corrects the sheet in the course of an adventure."""


def apply_effects(
    character: Character,
    author: Author,
    effects: Sequence[Effect],
    reason: str = "",
    rolls: Sequence[Roll] = (),
) -> str:
    """Apply the effects in order, and return the entry's summary.

    An effect that changes nothing, such as healing the unhurt, is only noted in the summary.
    If that is true of them all, this raises `NoChangeError`. If the rules forbid any of them,
    it raises `RuleError`. Either way nothing is saved. `rolls` are the dice behind the amounts.
    """
    if any(effect.needs_referee for effect in effects):
        character.campaign.require_referee(author.user)
    kind = BY_HAND if open_story(character) else _journal_kind(effects)
    with character_change(character, author, kind, reason) as change:
        change.rolls = rolls or None
        sentences, applied = [], False
        for effect in effects:
            try:
                sentences.append(apply_effect(change, effect))
                applied = True
            except NoChangeError as error:
                sentences.append(str(error))
            sentences += change.remarks
            change.remarks.clear()
        change.summary = " ".join(sentences)
        if not applied:
            raise NoChangeError(change.summary or "There is nothing to apply.")
    return change.summary


def _journal_kind(effects: Sequence[Effect]) -> str:
    kinds = {effect.JOURNAL_KIND for effect in effects}
    return kinds.pop() if len(kinds) == 1 else Effect.JOURNAL_KIND


def apply_effect(change: Change, effect: Effect) -> str:
    """Apply one effect as part of a change, and return a sentence that says what it did."""
    match effect:
        case ChangeMoney(amount):
            add_money(change, amount)
            return f"{'Gained' if amount > 0 else 'Spent'} ¥{abs(amount)}."
        case GainItem(item, pieces):
            add_item(change, item, pieces)
            return f"Gained {times(item.name, pieces)}."
        case LoseItem(key, pieces):
            possession = get_possession(change.character, key)
            remove_pieces(change, possession, pieces)
            return f"Gave up {times(possession, pieces)}."
        case GainCondition(name):
            return _add_condition(change, name)
        case Cure(name):
            return _cure(change, name)
        case PassTime(hours, resting):
            return _pass_time(change, hours, resting)
    return game_of(change.character.campaign).apply_effect(change, effect)


def _add_condition(change: Change, name: str) -> str:
    character = change.character
    if find_name(name, character.conditions):
        raise NoChangeError(f"{character} has that condition already.")
    if len(character.conditions) >= MAX_CONDITIONS:
        raise RuleError(f"A character has at most {MAX_CONDITIONS} conditions.")
    change.update(character, conditions=(*character.conditions, name))
    return f"New condition: {name}."


def _cure(change: Change, name: str) -> str:
    character = change.character
    require_alive(character)
    had_condition = name in character.conditions
    change.update(character, conditions=tuple(c for c in character.conditions if c != name))
    had_curse = game_of(character.campaign).cure(change, name)
    if not (had_condition or had_curse):
        raise NoChangeError(f"{character} does not suffer from {name}.")
    return f"Cured: {name}."


def _pass_time(change: Change, hours: int, resting: bool) -> str:
    character = change.character
    require_no_fight(character)
    require_alive(character)
    if character.clock + hours > MAX_CLOCK:
        raise RuleError("The clock goes no further.")
    game = game_of(character.campaign)
    rests, rested = divmod(character.rested + hours, game.REST_HOURS) if resting else (0, 0)
    change.update(character, clock=character.clock + hours, rested=rested)
    passed = f"{'Rested' if resting else 'Went on for'} {counted(hours, 'hour')}."
    return f"{passed} {game.after_time(change, rests)}".strip()
