"""Writes a Gamebook hero's scores, as part of a change."""

from msgspec.structs import replace

from characters.services.calls import answer_call
from characters.services.guards import require_survivable
from characters.services.journal import Change
from rules.engine.checks import Verdict
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_SCORE
from rules.engine.recovery import Curse, Gauge
from rules.engine.terms import Score
from rules.engine.words import NAME_LENGTH, shortened


def settle_tie(change: Change) -> None:
    """Count an undecided tie as a failure, since it is rolled again at once or never (G9)."""
    stats = change.character.hero
    if stats.tie:
        subject = Score(stats.tie).label
        change.remarks.append(f"The tied {subject} check stands as a failure.")
        answer_call(change, subject, Verdict.FAILURE)
        change.update(stats, tie="")


def lift_curse(change: Change, curse: Curse) -> None:
    stats = change.character.hero
    change.update(stats, curses=tuple(held for held in stats.curses if held != curse))
    before = stats.gauge(curse.score)
    after = before.restored(curse.points - curse.owed)
    set_gauge(change, curse.score, after)
    given = after.current - before.current
    change.remarks.append(f"That gives back {given} {curse.score.label}.")
    if given < curse.points - curse.owed:
        change.remarks.append(f"It cannot rise above {after.ceiling}.")
    elif curse.owed:
        change.remarks.append(f"The other {curse.owed} were spent before the curse struck.")


def apply_drain(change: Change, drained: Curse) -> None:
    """Take what a foe has drained. Skill is held down as by a curse, one for each foe (G33)."""
    stats = change.character.hero
    gauge = stats.gauge(drained.score)
    points = min(drained.points, gauge.current)
    set_gauge(change, drained.score, gauge.moved(-points))
    if points and drained.score == Score.SKILL:
        cause = shortened(drained.cause, NAME_LENGTH)
        earlier = [
            held for held in stats.curses if (held.cause, held.score) == (cause, Score.SKILL)
        ]
        whole = replace(drained, cause=cause, points=points + sum(held.points for held in earlier))
        change.update(stats, curses=(*(c for c in stats.curses if c not in earlier), whole))


def set_gauge(change: Change, score: Score, gauge: Gauge) -> None:
    if max(gauge.current, gauge.initial) > MAX_SCORE:
        raise RuleError(f"{score.label} cannot go above {MAX_SCORE}.")
    if score == Score.LIFE:
        require_survivable(change.character, gauge.current)
    if change.character.hero.tie == score:
        settle_tie(change)
    values = {score.value: gauge.current, f"{score}_initial": gauge.initial}
    change.update(change.character.hero, **values)
