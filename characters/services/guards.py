"""What a character's state rules out, in either game."""

from characters.models import Character
from characters.services.sheets import build_sheet
from rules.engine.errors import RuleError


def require_alive(character: Character) -> None:
    """G3."""
    if build_sheet(character).dead:
        ways = "undo or a bookmark" if character.is_hero else "undo or the referee"
        raise RuleError(f"{character} is dead. Only {ways} can change that.")


def require_survivable(character: Character, life: int) -> None:
    if character.fighting and not life:
        raise RuleError(f"That would put {character} out of the fight. End the fight first.")


def require_no_fight(character: Character) -> None:
    if character.fighting:
        raise RuleError(f"{character} is in a fight. Finish it first.")
