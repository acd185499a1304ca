"""What is done from a Gamebook sheet: points, curses and training."""

from characters.models import Character
from characters.services.effects import apply_effects
from characters.services.journal import Author
from rules.engine.effects import ChangeScore, GainCurse, SetUnarmedDamage
from rules.engine.recovery import Curse, Limit
from rules.engine.terms import Score


def change_score(
    character: Character, author: Author, score: Score, points: int, limit: Limit, reason: str = ""
) -> None:
    apply_effects(character, author, [ChangeScore(score, points, limit)], reason)


def add_curse(character: Character, author: Author, curse: Curse) -> None:
    apply_effects(character, author, [GainCurse(curse)])


def record_training(character: Character, author: Author, damage: int) -> None:
    apply_effects(character, author, [SetUnarmedDamage(damage)])
