"""What a story does to a character, as values.

A sheet's buttons and a referee's grants make effects. `characters.services.effects` applies them.
"""

from typing import ClassVar

from msgspec import Struct

from rules.engine.items import Item
from rules.engine.recovery import Curse, Limit
from rules.engine.terms import Attribute, Score, Source


class Effect(Struct, frozen=True):
    JOURNAL_KIND: ClassVar[str] = "story"

    @property
    def needs_referee(self) -> bool:
        """Whether only the referee may apply it. Players may record their own losses."""
        return True


class ChangeMoney(Effect, frozen=True):
    amount: int

    @property
    def needs_referee(self) -> bool:
        return self.amount > 0


class GainItem(Effect, frozen=True):
    """A free item, for which the shop gives nothing back (C10)."""

    JOURNAL_KIND = "item"

    item: Item
    pieces: int = 1


class LoseItem(Effect, frozen=True):
    JOURNAL_KIND = "item"

    key: str
    """The key of one of the character's possessions."""
    pieces: int = 1

    @property
    def needs_referee(self) -> bool:
        return False


class GainCondition(Effect, frozen=True):
    name: str

    @property
    def needs_referee(self) -> bool:
        return False


class Cure(Effect, frozen=True):
    """The end of a condition, or of a hero's curse, by its name."""

    name: str


class PassTime(Effect, frozen=True):
    """Hours of travel or rest. Rest counts only while no travel or fight breaks it."""

    JOURNAL_KIND = "time"

    hours: int
    resting: bool = False


# Gamebook only.


class ChangeScore(Effect, frozen=True):
    score: Score
    points: int
    limit: Limit = Limit.KEEP

    @property
    def needs_referee(self) -> bool:
        return self.points > 0


class GainCurse(Effect, frozen=True):
    curse: Curse

    @property
    def needs_referee(self) -> bool:
        return False


class SetUnarmedDamage(Effect, frozen=True):
    damage: int


# C&K only.


class ChangeHitPoints(Effect, frozen=True):
    points: int

    @property
    def needs_referee(self) -> bool:
        return self.points > 0


class ChangeFaith(Effect, frozen=True):
    JOURNAL_KIND = "faith"

    points: int


class GainLevel(Effect, frozen=True):
    JOURNAL_KIND = "level"


class GainPower(Effect, frozen=True):
    JOURNAL_KIND = "power"

    name: str
    source: Source
    attribute: Attribute
    use: str = ""
    heals: str = ""
