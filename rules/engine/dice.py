"""Rolls, and the sources of their faces."""

import re
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from random import Random

from msgspec import Struct

from rules.engine.codes import SIX, DieCode
from rules.engine.errors import DiceError
from rules.engine.words import counted, shortened


class Roll(Struct, frozen=True):
    code: DieCode
    faces: tuple[int, ...]
    """Every face thrown, with those that a `1D(1-4)` had to throw again."""
    purpose: str = ""
    typed: bool = False
    """Whether a player threw real dice and typed in the faces."""
    by: str = ""
    """In a fight, the id of the fighter whose roll it is."""

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(face for face in self.faces if face <= self.code.sides)

    @property
    def total(self) -> int:
        shown = sum(self.kept)
        return ((shown + 1) // 2 if self.code.halved else shown) + self.code.pips

    def shows_only(self, face: int) -> bool:
        """Whether this is a roll of plain dice that all show one face (C4)."""
        plain = self.code.sides == SIX and not self.code.halved
        return plain and set(self.faces) == {face}


class Dice(ABC):
    """A source of die faces. It records its rolls, for the journal."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.typed = False
        self.thrown = 0
        """How many dice it has thrown."""

    def roll(self, code: DieCode, purpose: str = "", by: str = "") -> Roll:
        faces: list[int] = []
        wanted = code.dice
        while wanted:
            thrown = self.throw(wanted, max(code.sides, SIX), purpose)
            faces += thrown
            wanted = sum(face > code.sides for face in thrown)
        roll = Roll(code, tuple(faces), purpose, self.typed, by)
        self.rolls.append(roll)
        self.thrown += len(faces)
        return roll

    @abstractmethod
    def throw(self, count: int, sides: int, purpose: str) -> list[int]: ...


class RandomDice(Dice):
    def __init__(self, random: Random | None = None) -> None:
        super().__init__()
        self.random = random or secrets.SystemRandom()

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        return [self.random.randint(1, sides) for _ in range(count)]


class GivenDice(Dice):
    """Dice that return the given faces in order, and refuse one that the die cannot show."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.left = deque(faces)

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        if count > len(self.left):
            short = counted(count - len(self.left), "more face")
            raise DiceError(f"The roll needs {short}.")
        faces = [self.left.popleft() for _ in range(count)]
        for face in faces:
            if not 1 <= face <= sides:
                raise DiceError(f"That die shows 1 to {sides}, not {face}.")
        return faces

    def require_all_used(self) -> None:
        if self.left:
            raise DiceError(f"That is {counted(len(self.left), 'face')} too many.")


def parse_faces(text: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", text)
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,3}", face):
            raise DiceError(f"“{shortened(face)}” is not a face of a die. Write them like 3,5.")
    return [int(face) for face in faces]
