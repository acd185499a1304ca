"""Applies the effects that only a C&K character can have (C14-C16, C20, C24)."""

from characters.models import CharacterGift
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_faith, set_hit_points
from characters.services.guards import require_alive, require_survivable
from characters.services.journal import Change
from rules.engine.background import forbid_demonic
from rules.engine.effects import ChangeFaith, ChangeHitPoints, Effect, GainLevel, GainPower
from rules.engine.errors import NoChangeError, RuleError
from rules.engine.limits import MAX_LEVEL
from rules.engine.names import find_name
from rules.engine.words import minus


def apply_effect(change: Change, effect: Effect) -> str:
    match effect:
        case ChangeHitPoints(points):
            return _change_hit_points(change, points)
        case ChangeFaith(points):
            return _change_faith(change, points)
        case GainLevel():
            return _gain_level(change)
        case GainPower():
            return _gain_power(change, effect)
    raise RuleError("That cannot happen to a C&K character.")


def _change_hit_points(change: Change, points: int) -> str:
    character = change.character
    require_alive(character)
    sheet = CrusaderSheet(character)
    before = sheet.life
    life = min(max(0, before + points), sheet.max_life)
    if life == before:
        raise NoChangeError(f"{character} has {life} of {sheet.max_life}, so nothing changes.")
    require_survivable(character, life)
    set_hit_points(change, life, sheet.max_life, character.campaign.options)
    return (
        f"{'Lost' if points < 0 else 'Regained'} {abs(life - before)} Hit Points: "
        f"now {life} of {sheet.max_life}."
    )


def _change_faith(change: Change, points: int) -> str:
    if not change.reason:
        raise RuleError("Faith moves only with a reason.")
    faith = change.character.crusader.faith + points
    set_faith(change, faith, change.reason)
    moved = minus(f"Faith {points:+}: now {faith}")
    return f"{moved}, {CrusaderSheet(change.character).faith.name}."


def _gain_level(change: Change) -> str:
    require_alive(change.character)
    stats = change.character.crusader
    if stats.level >= MAX_LEVEL:
        raise NoChangeError(f"Level {MAX_LEVEL} is the highest.")
    change.update(stats, level=stats.level + 1)
    gained = CrusaderSheet(change.character).build.recovery
    return f"Reached level {stats.level}: +{gained} Hit Points and a skill pick."


def _gain_power(change: Change, power: GainPower) -> str:
    forbid_demonic(power.name, power.source)
    if held := find_name(power.name, change.character.gifts.values_list("name", flat=True)):
        raise NoChangeError(f"{change.character} has {held} already.")
    change.create(
        CharacterGift,
        name=power.name,
        source=power.source.value,
        attribute=power.attribute.value,
        use=power.use,
        heals=power.heals,
    )
    return f"Gained {power.name}, which is {power.source}."
