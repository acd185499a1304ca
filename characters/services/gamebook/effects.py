"""Applies the effects that only a Gamebook hero can have (G2, G3, G7)."""

from characters.services.gamebook.stats import set_gauge
from characters.services.guards import require_alive
from characters.services.journal import Change
from rules.engine.effects import ChangeScore, Effect, GainCurse, SetUnarmedDamage
from rules.engine.errors import NoChangeError, RuleError
from rules.engine.names import find_name
from rules.engine.recovery import Curse, Limit
from rules.engine.terms import Score

MAX_CURSES = 50


def apply_effect(change: Change, effect: Effect) -> str:
    match effect:
        case ChangeScore(score, points, limit):
            return _change_score(change, score, points, limit)
        case GainCurse(curse):
            return _add_curse(change, curse)
        case SetUnarmedDamage(damage):
            change.update(change.character.hero, unarmed_damage=damage)
            return f"Bare hands now do {damage}."
    raise RuleError("That cannot happen to a Gamebook hero.")


def _change_score(change: Change, score: Score, points: int, limit: Limit) -> str:
    require_alive(change.character)
    before = change.character.hero.gauge(score)
    after = before.moved(points, limit)
    if after == before:
        held = "is held down by a curse" if before.cursed else "is at its initial value"
        raise NoChangeError(
            f"{score.label} {held if points > 0 else 'is at 0'}, so nothing changes."
        )
    set_gauge(change, score, after)
    moved = after.current - before.current
    return (
        f"{'Lost' if points < 0 else 'Gained'} {abs(moved)} {score.label}: "
        f"now {after.current} of {after.initial}."
    )


def _add_curse(change: Change, curse: Curse) -> str:
    require_alive(change.character)
    stats = change.character.hero
    if find_name(curse.cause, (held.cause for held in stats.curses)):
        raise NoChangeError(f"{change.character} has that curse already.")
    if len(stats.curses) >= MAX_CURSES:
        raise RuleError(f"A hero has at most {MAX_CURSES} curses.")
    gauge, curse = stats.gauge(curse.score).under(curse)
    set_gauge(change, curse.score, gauge)
    change.update(stats, curses=(*stats.curses, curse))
    if curse.owed:
        change.remarks.append(
            f"{curse.owed} of those were spent already, and a cure leaves them so."
        )
    return f"{curse.cause} takes {curse.points} {curse.score.label} until it is cured."
