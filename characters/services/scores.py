"""A Gamebook hero's checks, and what the story does to his scores (G2, G3, G7, G9-G12)."""

from msgspec.structs import replace

from characters.models import Character
from characters.models.character import MAX_SCORE
from characters.services.calls import answer_call
from characters.services.guards import require_alive, require_survivable
from characters.services.journal import Author, Change, awarding, changing
from characters.services.sheets import HeroSheet
from rules.engine.checks import Check, Verdict, cost_of, roll_under
from rules.engine.errors import RuleError
from rules.engine.names import find_name
from rules.engine.recovery import Curse, Gauge, Limit
from rules.engine.terms import Score

MAX_CURSES = 50


def check_score(character: Character, author: Author, score: Score) -> Check:
    """A retry after a tie is just another check."""
    with changing(character, author, "check") as change:
        require_alive(character)
        if character.hero.tie == score:
            change.update(character.hero, tie="")
        settle_tie(change)
        against = HeroSheet(character).tested_against(score)
        check = roll_under(against, author.dice, f"{score.label} check")
        change.summary = (
            f"{score.label} check: {check.roll.total} against {against}, a {check.verdict}."
        )
        set_gauge(change, score, character.hero.gauge(score).moved(-cost_of(score)))
        change.update(character.hero, tie=score.value if check.verdict == Verdict.TIE else "")
        answer_call(change, score.label, check.verdict)
    return check


def accept_failure(character: Character, author: Author) -> None:
    with changing(character, author, "check") as change:
        if not character.hero.tie:
            raise RuleError("No check is tied.")
        subject = Score(character.hero.tie).label
        change.summary = f"{subject} check: accepted the tie as a failure."
        answer_call(change, subject, Verdict.FAILURE)
        change.update(character.hero, tie="")


def settle_tie(change: Change) -> None:
    """A tie is rolled again at once or not at all, so going on makes it a failure (G9)."""
    stats = change.character.hero
    if stats.tie:
        subject = Score(stats.tie).label
        change.remarks.append(f"The tied {subject} check stands as a failure.")
        answer_call(change, subject, Verdict.FAILURE)
        change.update(stats, tie="")


def move_score(
    character: Character, author: Author, score: Score, points: int, limit: Limit, reason: str = ""
) -> None:
    with (awarding if points > 0 else changing)(character, author, "story", reason) as change:
        require_alive(character)
        before = character.hero.gauge(score)
        after = before.moved(points, limit)
        if after == before:
            held = "is held down by a curse" if before.cursed else "is at its initial value"
            raise RuleError(
                f"{score.label} {held if points > 0 else 'is at 0'}, so nothing changes."
            )
        set_gauge(change, score, after)
        moved = after.current - before.current
        change.summary = (
            f"{'Lost' if points < 0 else 'Gained'} {abs(moved)} {score.label}: "
            f"now {after.current} of {after.initial}."
        )


def take_curse(character: Character, author: Author, curse: Curse) -> None:
    with changing(character, author, "story") as change:
        require_alive(character)
        stats = character.hero
        causes = (held.cause for held in stats.curses)
        if len(stats.curses) >= MAX_CURSES or find_name(curse.cause, causes):
            raise RuleError(f"{character} has that curse already, or too many.")
        gauge = stats.gauge(curse.score)
        taken = min(curse.points, max(gauge.current, gauge.ceiling))
        owed = max(0, taken - gauge.current)
        set_gauge(change, curse.score, gauge.moved(-taken))
        change.update(stats, curses=(*stats.curses, replace(curse, points=taken, owed=owed)))
        change.summary = f"{curse.cause} takes {taken} {curse.score.label} until it is cured."
        if owed:
            change.remarks.append(f"{owed} of those were spent already, and a cure leaves them so.")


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


def record_training(character: Character, author: Author, damage: int) -> None:
    with awarding(character, author, "story") as change:
        change.update(character.hero, unarmed_damage=damage)
        change.summary = f"Bare hands now do {damage}."


def set_gauge(change: Change, score: Score, gauge: Gauge) -> None:
    if max(gauge.current, gauge.initial) > MAX_SCORE:
        raise RuleError(f"{score.label} cannot go above {MAX_SCORE}.")
    if score == Score.LIFE:
        require_survivable(change.character, gauge.current)
    if change.character.hero.tie == score:
        settle_tie(change)
    values = {score.value: gauge.current, f"{score}_initial": gauge.initial}
    change.update(change.character.hero, **values)
