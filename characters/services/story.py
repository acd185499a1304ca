"""What the story gives and takes in both games: money, items and conditions."""

from characters.models import Character
from characters.models.character import MAX_MONEY
from characters.services import scores, shop
from characters.services.journal import Author, awarding, changing
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.items import Item

MAX_CONDITIONS = 50


def move_money(character: Character, author: Author, amount: int, reason: str = "") -> None:
    with (awarding if amount > 0 else changing)(character, author, "story", reason) as change:
        if character.money + amount < 0:
            raise RuleError(f"That is ¥{-amount}, and {character} has ¥{character.money}.")
        if character.money + amount > MAX_MONEY:
            raise RuleError(f"A purse holds at most ¥{MAX_MONEY:,}.")
        change.update(character, money=character.money + amount)
        change.summary = f"{'Gained' if amount > 0 else 'Spent'} ¥{abs(amount)}."


def grant_item(
    character: Character, author: Author, item: Item, pieces: int = 1, reason: str = ""
) -> None:
    """It is free, and so the shop gives nothing for it (C10)."""
    with awarding(character, author, "item", reason) as change:
        shop.add_item(change, item, pieces)
        change.summary = f"Gained {item.name}{f' ×{pieces}' * (pieces > 1)}."


def drop_item(
    character: Character, author: Author, key: str, pieces: int, reason: str = ""
) -> None:
    with changing(character, author, "item", reason) as change:
        possession = shop.possession_of(character, key)
        if pieces > possession.quantity:
            raise RuleError(f"{character} has only {possession.quantity} of {possession}.")
        change.summary = f"Gave up {possession}{f' ×{pieces}' * (pieces > 1)}."
        shop.remove_pieces(change, possession, pieces)


def take_condition(character: Character, author: Author, name: str) -> None:
    with changing(character, author, "story") as change:
        if name in character.conditions or len(character.conditions) >= MAX_CONDITIONS:
            raise RuleError(f"{character} has that condition already, or too many.")
        change.update(character, conditions=(*character.conditions, name))
        change.summary = f"New condition: {name}."


def cure(character: Character, author: Author, name: str) -> None:
    """A condition, or a hero's curse, by its name."""
    with awarding(character, author, "story") as change:
        scores.require_alive(character)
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
