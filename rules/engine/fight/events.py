"""What happens in a fight, as data. Templates do the wording, one for each `kind`."""

import re

from msgspec import Struct

from rules.engine.derived import Derived
from rules.engine.dice import Roll
from rules.engine.terms import Term


class Outcome(Term):
    WON = "won", "Victory"
    LOST = "lost", "Defeat"
    STALEMATE = "stalemate"
    ESCAPED = "escaped"
    SPARED = "spared", "Foes spared"
    SURRENDERED = "surrendered"
    FLED = "fled", "Foes fled"


class Total(Struct, frozen=True):
    """Dice, where there are any, and what is added to them."""

    roll: Roll | None
    bonus: Derived = Derived()
    critical: bool = False

    @property
    def value(self) -> int:
        return (self.roll.total if self.roll else 0) + self.bonus.value


def beats(total: int, against: int) -> bool:
    """In both games, equal totals miss (G18, C22)."""
    return total > against


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag_field="kind", tag=_snake_case):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class RoundBegins(Event, frozen=True):
    number: int


class Wound(Event, frozen=True):
    """A loss of Life or Hit Points, with the sum that led to it."""

    victim: str
    to_hero: bool
    damage: Derived
    left: int
    attacker: str = ""
    rolls: tuple[Roll, ...] = ()


class Falls(Event, frozen=True):
    name: str
    hero: bool
    dead: bool


class Notice(Event, frozen=True):
    """A remark that is not part of any round."""

    about: str
    name: str = ""
    number: int = 0


class Ends(Event, frozen=True):
    outcome: Outcome


SharedEvent = RoundBegins | Wound | Falls | Notice | Ends
