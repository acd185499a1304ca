"""Using up a C&K supply."""

from characters.services.crusaders.stats import heal
from characters.services.guards import require_no_turn_at_stake
from characters.services.journal import Change
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.items import Supply


def use_supply(change: Change, supply: Supply, dice: Dice) -> str:
    if not supply.heals:
        return f"Used up {supply.name}."
    require_no_turn_at_stake(change.character, supply.name)
    if not change.character.crusader.wounds:
        raise RuleError(f"{change.character} is unhurt, so {supply.name} would be wasted.")
    return f"{supply.name} healed {heal(change, dice.roll(supply.heals, supply.name).total)}."
