"""Guards that refuse an action because the character is dead or in a fight."""

from characters.models import Character
from characters.services.sheets import build_sheet
from rules.engine.errors import NoChangeError, RuleError


def require_alive(character: Character) -> None:
    """Refuse to act on a dead character (G3)."""
    sheet = build_sheet(character)
    if sheet.dead:
        raise NoChangeError(f"{character} is dead. Only {sheet.WAYS_BACK} can change that.")


def require_survivable(character: Character, life: int) -> None:
    if character.fighting and not life:
        raise RuleError(f"That would put {character} out of the fight. End the fight first.")


def require_no_fight(character: Character) -> None:
    if character.fighting:
        raise RuleError(f"{character} is in a fight. Finish it first.")


def require_no_turn_at_stake(character: Character, name: str) -> None:
    """Refuse to use a gift or a remedy from the sheet of a C&K character who is fighting (C39)."""
    if character.fighting:
        raise RuleError(f"In a fight, {name} takes your turn. Use it on the fight's page.")
