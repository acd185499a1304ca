"""What is done from a C&K sheet: Hit Points, Faith, levels and powers."""

from characters.models import Character
from characters.services.effects import apply_effects
from characters.services.journal import Author
from rules.engine.effects import ChangeFaith, ChangeHitPoints, GainLevel, GainPower
from rules.engine.terms import Attribute, Source


def change_hit_points(character: Character, author: Author, points: int, reason: str = "") -> None:
    apply_effects(character, author, [ChangeHitPoints(points)], reason)


def change_faith(character: Character, author: Author, points: int, reason: str) -> None:
    apply_effects(character, author, [ChangeFaith(points)], reason)


def gain_level(character: Character, author: Author, reason: str = "") -> None:
    apply_effects(character, author, [GainLevel()], reason)


def grant_power(
    character: Character,
    author: Author,
    name: str,
    source: Source,
    attribute: Attribute,
    *,
    use: str = "",
    heals: str = "",
) -> None:
    apply_effects(character, author, [GainPower(name, source, attribute, use, heals)])
