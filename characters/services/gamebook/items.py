"""Eating a meal and drinking a potion (G4, G6)."""

from characters.models import Possession
from characters.services.gamebook.sheet import HeroSheet
from characters.services.gamebook.stats import set_gauge
from characters.services.guards import require_no_fight
from characters.services.journal import Change
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.items import Gear, Restores
from rules.engine.terms import Score
from rules.engine.words import counted


def use_gear(
    change: Change, possession: Possession, gear: Gear, restores: Restores, confirmed: bool
) -> str:
    character, is_meal = change.character, restores == Restores.MEAL
    score = Score.LIFE if is_meal else Score(restores.value)
    before = character.hero.gauge(score)
    after = before.restored(gear.amount)
    if is_meal:
        require_no_fight(character)
        if wait := HeroSheet(character).hours_until_meal:
            raise RuleError(f"A meal heals once a day: the next in {counted(wait, 'hour')}.")
        if after != before:
            change.update(character.hero, last_meal=character.clock)
        elif not confirmed:
            doubt = f"{score.label} cannot rise, so {possession} would be used up and heal nothing."
            raise UnconfirmedError(doubt, "Eat it anyway")
    elif after == before:
        raise RuleError(f"{score.label} cannot rise, so {possession} would be wasted.")
    set_gauge(change, score, after)
    gained = after.current - before.current
    return f"{'Ate' if is_meal else 'Drank'} {possession}: +{gained} {score.label}."
