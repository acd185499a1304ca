"""The interface through which shared code calls the rules of a character's game."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from characters.models import Character, Possession
from characters.models.character import Call
from characters.services.base_sheet import CorrectableNumber
from characters.services.journal import Author, Change
from rules.engine.checks import Check
from rules.engine.dice import Dice
from rules.engine.effects import Effect
from rules.engine.items import Item
from rules.engine.options import Options
from rules.engine.story_line import Phrase
from rules.models import Campaign


class GameRules(ABC):
    """The rules in which the games differ. `games.game_of` returns a campaign's."""

    HAS_ERAS: ClassVar[bool]
    REST_HOURS: ClassVar[int]
    """The unbroken hours that make one rest."""
    DIFFICULTY_HINT: ClassVar[str] = ""
    """Advice on the number that a check must beat. Blank if checks have no such number."""

    @abstractmethod
    def apply_effect(self, change: Change, effect: Effect) -> str:
        """Apply one of the game's own effects, and return a sentence that says what it did."""

    @abstractmethod
    def score_effect(self, phrase: Phrase, points: int) -> Effect:
        """The effect that moves the score that a phrase names. Raises if the game has none."""

    @abstractmethod
    def plain_item(self, name: str) -> Item:
        """An item that is only carried."""

    def afflictions(self, character: Character) -> list[str]:
        """The names of all that `Cure` can lift from a character."""
        return list(character.conditions)

    @abstractmethod
    def after_time(self, change: Change, rests: int) -> str:
        """Apply what follows from time passing, and return a sentence on any recovery."""

    @abstractmethod
    def cure(self, change: Change, name: str) -> bool:
        """Lift the game's own afflictions of that name, and return whether there were any."""

    @abstractmethod
    def use_item(self, change: Change, possession: Possession, dice: Dice, confirmed: bool) -> str:
        """Apply what one piece does and return the summary, or a blank if it does nothing."""

    @abstractmethod
    def write_fighter(self, change: Change, fighter: Any, options: Options) -> None:
        """Write a fighter's numbers back to the sheet, by the options of their fight."""

    @abstractmethod
    def correctable_numbers(self, character: Character) -> dict[str, CorrectableNumber]:
        """The game's own numbers that a referee may set, by name."""

    @abstractmethod
    def correct_number(self, change: Change, name: str, value: int, reason: str) -> None:
        """Set one of `correctable_numbers` to a value within its limits."""

    @abstractmethod
    def check_subjects(self, campaign: Campaign) -> list[str]:
        """What a referee can call for a check of."""

    @abstractmethod
    def subject_rolled(self, character: Character, subject: str) -> str:
        """What the character rolls when a check of the subject is called for."""

    @abstractmethod
    def roll_check(self, character: Character, author: Author, subject: str, against: int) -> Check:
        """Roll a check, pay its cost and record it in the journal."""

    @abstractmethod
    def roll_called(self, character: Character, author: Author, call: Call) -> None:
        """Roll what the referee has called for."""

    @abstractmethod
    def roll_secret_check(
        self, character: Character, dice: Dice, subject: str, against: int
    ) -> Check:
        """Roll a check that leaves no trace on the sheet."""
