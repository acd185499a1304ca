"""What an adventure's names stand for: its own things and foes, and those of the tables."""

import re
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.engine.adventures.amounts import Goods
from rules.engine.encounters import Encounter, Stage
from rules.engine.errors import RuleError
from rules.engine.fight.allies import Ally
from rules.engine.names import name_words
from rules.engine.words import NAME_LENGTH, with_hyphens

T = TypeVar("T")
LONGEST_NAME = 10
"""In words."""


@dataclass(frozen=True)
class Tables:
    """The rows that an adventure may name without defining them."""

    goods: tuple[Goods, ...] = ()
    foes: tuple[Ally, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    stages: dict[tuple[str, ...], tuple[Stage, ...]] = field(default_factory=dict)
    """The bands that the tables have for some of their foes, by the foes' names in order."""


class Index(Generic[T]):
    """Values by name, whatever its letter case or plural."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, ...], tuple[str, T]] = {}
        self._defined: set[tuple[str, ...]] = set()

    def add(self, name: str, value: T) -> None:
        self._values[name_words(name)] = (name, value)

    def define(self, name: str, value: T) -> None:
        """Add one of the adventure's own, which takes the place of a table's."""
        if name_words(name) in self._defined:
            raise RuleError(f"{name} is defined twice.")
        self._defined.add(name_words(name))
        self.add(name, value)

    def get(self, name: str) -> T | None:
        found = self._values.get(name_words(name))
        return found[1] if found else None

    @property
    def values(self) -> list[T]:
        return [value for _, value in self._values.values()]

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._values.values()]

    def names_in(self, text: str) -> list[str]:
        words = name_words(text)
        runs = (
            words[start:end]
            for start in range(len(words))
            for end in range(start + 1, min(len(words), start + LONGEST_NAME) + 1)
        )
        return [self._values[run][0] for run in runs if run in self._values]


def as_name(typed: str) -> str:
    """A typed name without its quotes, and with a capital."""
    name = " ".join(typed.strip(' "“”').split())
    if not re.search(r"\w", name):
        raise RuleError("A name is missing.")
    if len(name) > NAME_LENGTH:
        raise RuleError(f"A name has at most {NAME_LENGTH} characters.")
    return name[0].upper() + name[1:]


def as_codeword(typed: str) -> str:
    if re.search(r"(?i)[+=:]|(?<!\w)-| (?:and|or) ", typed) and typed.strip()[0] not in '"“':
        raise RuleError("Write a codeword like RAVEN, and a counter like ALARM +1 or ALARM = 3.")
    return as_name(typed).upper()


def tidied(text: str) -> str:
    """A directive's text with single spaces, and a hyphen for each kind of dash."""
    return " ".join(with_hyphens(text).split())
