"""What is done from a sheet in either game: money, items, conditions, time and dice."""

from characters.models import Character
from characters.services.effects import apply_effects
from characters.services.games import game_of
from characters.services.guards import require_alive
from characters.services.inventory import (
    get_possession,
    remove_pieces,
    require_usable,
)
from characters.services.journal import Author, character_change
from rules.engine.codes import DieCode
from rules.engine.effects import ChangeMoney, Cure, GainCondition, GainItem, LoseItem, PassTime
from rules.engine.errors import RuleError
from rules.engine.items import Item


def change_money(character: Character, author: Author, amount: int, reason: str = "") -> None:
    apply_effects(character, author, [ChangeMoney(amount)], reason)


def grant_item(
    character: Character, author: Author, item: Item, pieces: int = 1, reason: str = ""
) -> None:
    apply_effects(character, author, [GainItem(item, pieces)], reason)


def drop_item(
    character: Character, author: Author, key: str, pieces: int, reason: str = ""
) -> None:
    apply_effects(character, author, [LoseItem(key, pieces)], reason)


def add_condition(character: Character, author: Author, name: str) -> None:
    apply_effects(character, author, [GainCondition(name)])


def cure(character: Character, author: Author, name: str) -> None:
    apply_effects(character, author, [Cure(name)])


def pass_time(character: Character, author: Author, hours: int, *, resting: bool) -> None:
    apply_effects(character, author, [PassTime(hours, resting)])


def roll_dice(character: Character, author: Author, code: DieCode, reason: str = "") -> None:
    with character_change(character, author, "roll", reason) as change:
        change.summary = f"Rolled {code}: {author.dice.roll(code, str(code)).total}."


def use_item(character: Character, author: Author, key: str, *, confirmed: bool = False) -> str:
    with character_change(character, author, "item") as change:
        require_alive(character)
        possession = get_possession(character, key)
        require_usable(possession)
        game = game_of(character.campaign)
        change.summary = game.use_item(change, possession, author.dice, confirmed)
        if not change.summary:
            raise RuleError(f"{possession} cannot be used up.")
        remove_pieces(change, possession, 1)
    return change.summary
