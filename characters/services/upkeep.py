"""Time, rest, food, potions and supplies (G4-G6, C13)."""

from characters.models import Character, Possession
from characters.services.guards import require_alive, require_peace
from characters.services.holdings import possession_of, remove_pieces, require_usable
from characters.services.journal import Author, Change, awarding, changing
from characters.services.scores import set_gauge, settle_tie
from characters.services.sheets import CrusaderSheet, HeroSheet
from rules.engine.dice import Dice
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.items import Gear, Restores, Supply
from rules.engine.recovery import CRUSADER_REST, HERO_REST, RESTORED_BY_REST
from rules.engine.terms import Score
from rules.engine.words import counted, listed


def pass_time(character: Character, author: Author, hours: int, *, resting: bool) -> None:
    """Rest counts only while it is unbroken, by travel or by a fight."""
    with awarding(character, author, "time") as change:
        require_peace(character)
        require_alive(character)
        spell = HERO_REST if character.is_hero else CRUSADER_REST
        spells, rested = divmod(character.rested + hours, spell) if resting else (0, 0)
        change.update(character, clock=character.clock + hours, rested=rested)
        change.summary = f"{'Rested' if resting else 'Went on for'} {counted(hours, 'hour')}."
        if character.is_hero:
            settle_tie(change)
        if spells and character.is_hero:
            for score in RESTORED_BY_REST:
                set_gauge(change, score, character.hero.gauge(score).restored())
            change.summary += f" {listed(score.label for score in RESTORED_BY_REST)} are restored."
        elif spells:
            change.summary += (
                f" Healed {heal(change, spells * CrusaderSheet(character).build.recovery)}."
            )


def use_item(character: Character, author: Author, key: str, *, confirmed: bool = False) -> str:
    with changing(character, author, "item") as change:
        require_alive(character)
        possession = possession_of(character, key)
        item = possession.item
        require_usable(possession)
        if isinstance(item, Gear) and item.restores:
            change.summary = _restore(change, possession, item, item.restores, confirmed)
        elif isinstance(item, Supply):
            change.summary = _use_supply(change, item, author.dice)
        else:
            raise RuleError(f"{possession} cannot be used up.")
        remove_pieces(change, possession, 1)
    return change.summary


def heal(change: Change, points: int) -> int:
    """A C&K character's wounds. Returns how much it healed."""
    sheet = CrusaderSheet(change.character)
    lost = sheet.max_life - sheet.life
    healed = min(max(0, points), lost)
    change.update(sheet.stats, wounds=lost - healed)
    return healed


def _restore(
    change: Change, possession: Possession, gear: Gear, restores: Restores, confirmed: bool
) -> str:
    character, is_meal = change.character, restores == Restores.MEAL
    score = Score.LIFE if is_meal else Score(restores.value)
    before = character.hero.gauge(score)
    after = before.restored(gear.amount)
    if is_meal:
        require_peace(character)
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


def _use_supply(change: Change, supply: Supply, dice: Dice) -> str:
    if not supply.heals:
        return f"Used up {supply.name}."
    if not change.character.crusader.wounds:
        raise RuleError(f"{change.character} is unhurt, so {supply.name} would be wasted.")
    return f"{supply.name} healed {heal(change, dice.roll(supply.heals, supply.name).total)}."
