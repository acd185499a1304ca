"""What the story gives and takes in both games: money, items and conditions."""

from characters.models import Character
from characters.services import scores
from characters.services.guards import require_alive
from characters.services.holdings import add_item, move_purse, possession_of, remove_pieces
from characters.services.journal import Author, awarding, changing
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.items import Item
from rules.engine.names import find_name
from rules.engine.words import times

MAX_CONDITIONS = 50


def move_money(character: Character, author: Author, amount: int, reason: str = "") -> None:
    with (awarding if amount > 0 else changing)(character, author, "story", reason) as change:
        move_purse(change, amount)
        change.summary = f"{'Gained' if amount > 0 else 'Spent'} ¥{abs(amount)}."


def grant_item(
    character: Character, author: Author, item: Item, pieces: int = 1, reason: str = ""
) -> None:
    """It is free, and so the shop gives nothing for it (C10)."""
    with awarding(character, author, "item", reason) as change:
        add_item(change, item, pieces)
        change.summary = f"Gained {times(item.name, pieces)}."


def drop_item(
    character: Character, author: Author, key: str, pieces: int, reason: str = ""
) -> None:
    with changing(character, author, "item", reason) as change:
        possession = possession_of(character, key)
        change.summary = f"Gave up {times(possession, pieces)}."
        remove_pieces(change, possession, pieces)


def take_condition(character: Character, author: Author, name: str) -> None:
    with changing(character, author, "story") as change:
        if find_name(name, character.conditions) or len(character.conditions) >= MAX_CONDITIONS:
            raise RuleError(f"{character} has that condition already, or too many.")
        change.update(character, conditions=(*character.conditions, name))
        change.summary = f"New condition: {name}."


def cure(character: Character, author: Author, name: str) -> None:
    """A condition, or a hero's curse, by its name."""
    with awarding(character, author, "story") as change:
        require_alive(character)
        change.update(character, conditions=tuple(c for c in character.conditions if c != name))
        for curse in character.hero.curses if character.is_hero else ():
            if curse.cause == name:
                scores.lift_curse(change, curse)
        if not change.rows:
            raise RuleError(f"{character} does not suffer from {name}.")
        change.summary = f"Cured: {name}."


def roll_tray(character: Character, author: Author, code: DieCode, reason: str = "") -> None:
    with changing(character, author, "roll", reason) as change:
        change.summary = f"Rolled {code}: {author.dice.roll(code, str(code)).total}."
