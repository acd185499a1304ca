"""The fixed vocabulary of the two games."""

from enum import StrEnum
from typing import Self


class Term(StrEnum):
    """A stored value with the name that players know it by."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.label = label or value.replace("_", " ").capitalize()
        return term

    @classmethod
    def labelled(cls, label: str) -> Self:
        return next(term for term in cls if term.label == label)

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(term.value, term.label) for term in cls]


class Game(Term):
    CRUSADERS = "crusaders", "Crusaders & Kings"
    GAMEBOOK = "gamebook"


class Era(Term):
    FANTASY = "fantasy"
    MEDIEVAL = "medieval"
    MODERN = "modern"
    FUTURE = "future"

    @property
    def coin(self) -> str:
        """What ¥ stands for (C10)."""
        return {Era.MODERN: "dollars", Era.FUTURE: "credits"}.get(self, "gold pieces")


class Attribute(Term):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    PERCEPTION = "perception"
    CHARISMA = "charisma"


class Statistic(Term):
    AIM = "aim"
    MELEE = "melee"
    HAND_TO_HAND = "hand_to_hand", "Hand-to-Hand"
    DODGE = "dodge"
    PARRY = "parry"
    RUN = "run", "Run/Flee"


ATTACK_STATISTICS = (Statistic.MELEE, Statistic.AIM, Statistic.HAND_TO_HAND)


class Score(Term):
    """A Gamebook hero's attributes, in the order that they are rolled (G1)."""

    LIFE = "life", "Life Points"
    PSI = "psi"
    STRENGTH = "strength"
    SKILL = "skill"


class Source(Term):
    """Where anything that seems supernatural comes from (C14)."""

    DIVINE = "divine"
    INBORN = "inborn"
    DEMONIC = "demonic"
    APPARENT = "apparent"


class SystemName(Term):
    """The combat systems. Each value names a module in `rules.engine.systems`, and a board."""

    STANDARD = "standard"
    ALTERNATIVE = "alternative"
    HYBRID = "hybrid"
    CRUSADERS = "crusaders", "Crusaders & Kings"
