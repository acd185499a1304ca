"""The referee sets any number on a sheet."""

from characters.models import Character
from characters.services.base_sheet import CorrectableNumber
from characters.services.games import game_of
from characters.services.journal import Author, referee_change
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_MONEY


def numbers_of(character: Character) -> dict[str, CorrectableNumber]:
    return game_of(character.campaign).correctable_numbers(character) | {
        "money": CorrectableNumber("Money", character.money, most=MAX_MONEY),
        "clock": CorrectableNumber("Hours on the clock", character.clock, most=10**6),
    }


def correct_number(
    character: Character, author: Author, name: str, value: int, reason: str = ""
) -> None:
    with referee_change(character, author, "correction", reason) as change:
        number = numbers_of(character)[name]
        if not number.least <= value <= number.most:
            limits = f"{number.show(number.least)} to {number.show(number.most)}"
            raise RuleError(f"{number.label} must be from {limits}.")
        if name in ("money", "clock"):
            change.update(character, **{name: value})
        else:
            game_of(character.campaign).correct_number(change, name, value, reason)
        change.summary = f"Corrected {number.label} from {number.show()} to {number.show(value)}."
