"""What is done from a Gamebook sheet: points, curses and training (G2, G3, G7)."""

from msgspec.structs import replace

from characters.models import Character
from characters.services.gamebook.stats import set_gauge
from characters.services.guards import require_alive
from characters.services.journal import Author, character_change, referee_change
from rules.engine.errors import RuleError
from rules.engine.names import find_name
from rules.engine.recovery import Curse, Limit
from rules.engine.terms import Score

MAX_CURSES = 50


def change_score(
    character: Character, author: Author, score: Score, points: int, limit: Limit, reason: str = ""
) -> None:
    with (referee_change if points > 0 else character_change)(
        character, author, "story", reason
    ) as change:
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


def add_curse(character: Character, author: Author, curse: Curse) -> None:
    with character_change(character, author, "story") as change:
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


def record_training(character: Character, author: Author, damage: int) -> None:
    with referee_change(character, author, "story") as change:
        change.update(character.hero, unarmed_damage=damage)
        change.summary = f"Bare hands now do {damage}."
