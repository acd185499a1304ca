"""What an adventure needs of the character who plays it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from rules.engine.adventures.amounts import Amount
from rules.engine.checks import Verdict
from rules.engine.effects import Effect
from rules.engine.items import Kit
from rules.engine.story_line import Kind

if TYPE_CHECKING:
    from rules.engine.adventures.steps import Test


class Adventurer(ABC):
    """A character. Each method that changes them returns a sentence that says what it did."""

    @property
    @abstractmethod
    def kit(self) -> Kit: ...

    @property
    @abstractmethod
    def is_dead(self) -> bool: ...

    @abstractmethod
    def score(self, name: str) -> int:
        """`money`, `life`, or one of the game's own numbers. An attribute is in pips."""

    @abstractmethod
    def descriptions(self) -> list[str]:
        """What `is` can ask about: race, profession, age, gender, conditions and curses."""

    @abstractmethod
    def knowledge(self) -> list[str]:
        """What `knows` can ask about: skills, gifts, traits and languages."""

    @abstractmethod
    def apply(self, effect: Effect, reason: str) -> str:
        """Apply an effect. One that the rules forbid changes nothing, and its sentence says why."""

    @abstractmethod
    def eat(self) -> str:
        """Use up a meal (G4). Returns a blank if they have none."""

    @abstractmethod
    def can_test(self, subject: str) -> bool:
        """Whether the game has such a thing to test."""

    @abstractmethod
    def stand_ins(self) -> list[str]:
        """What can be tested in place of something that the game lacks."""

    @abstractmethod
    def test(self, test: "Test", subject: str) -> tuple[Verdict, str]:
        """Roll a test of its own subject or a stand-in, and pay its cost (G9, C18, C19)."""

    def holding(self, amount: Amount) -> int:
        """How much they have of the money, score or thing."""
        if amount.kind == Kind.THING:
            return amount.pieces_in(self.kit)
        return self.score(amount.kind.value)
