"""What is done from a sheet in either game: money, items, conditions, time and dice."""

from characters.models import Character
from characters.services.games import game_of
from characters.services.guards import require_alive, require_no_fight
from characters.services.inventory import (
    add_item,
    add_money,
    get_possession,
    remove_pieces,
    require_usable,
)
from characters.services.journal import Author, character_change, referee_change
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.items import Item
from rules.engine.names import find_name
from rules.engine.words import counted, times

MAX_CONDITIONS = 50


def change_money(character: Character, author: Author, amount: int, reason: str = "") -> None:
    with (referee_change if amount > 0 else character_change)(
        character, author, "story", reason
    ) as change:
        add_money(change, amount)
        change.summary = f"{'Gained' if amount > 0 else 'Spent'} ¥{abs(amount)}."


def grant_item(
    character: Character, author: Author, item: Item, pieces: int = 1, reason: str = ""
) -> None:
    """It is free, and so the shop gives nothing for it (C10)."""
    with referee_change(character, author, "item", reason) as change:
        add_item(change, item, pieces)
        change.summary = f"Gained {times(item.name, pieces)}."


def drop_item(
    character: Character, author: Author, key: str, pieces: int, reason: str = ""
) -> None:
    with character_change(character, author, "item", reason) as change:
        possession = get_possession(character, key)
        change.summary = f"Gave up {times(possession, pieces)}."
        remove_pieces(change, possession, pieces)


def add_condition(character: Character, author: Author, name: str) -> None:
    with character_change(character, author, "story") as change:
        if find_name(name, character.conditions) or len(character.conditions) >= MAX_CONDITIONS:
            raise RuleError(f"{character} has that condition already, or too many.")
        change.update(character, conditions=(*character.conditions, name))
        change.summary = f"New condition: {name}."


def cure(character: Character, author: Author, name: str) -> None:
    """A condition, or a hero's curse, by its name."""
    with referee_change(character, author, "story") as change:
        require_alive(character)
        change.update(character, conditions=tuple(c for c in character.conditions if c != name))
        game_of(character.campaign).cure(change, name)
        if not change.rows:
            raise RuleError(f"{character} does not suffer from {name}.")
        change.summary = f"Cured: {name}."


def roll_dice(character: Character, author: Author, code: DieCode, reason: str = "") -> None:
    with character_change(character, author, "roll", reason) as change:
        change.summary = f"Rolled {code}: {author.dice.roll(code, str(code)).total}."


def pass_time(character: Character, author: Author, hours: int, *, resting: bool) -> None:
    """Rest counts only while it is unbroken, by travel or by a fight."""
    with referee_change(character, author, "time") as change:
        require_no_fight(character)
        require_alive(character)
        game = game_of(character.campaign)
        rests, rested = divmod(character.rested + hours, game.REST_HOURS) if resting else (0, 0)
        change.update(character, clock=character.clock + hours, rested=rested)
        passed = f"{'Rested' if resting else 'Went on for'} {counted(hours, 'hour')}."
        change.summary = f"{passed} {game.after_time(change, rests)}".strip()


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
