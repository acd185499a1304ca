"""What happens in a fight, as data. Templates do the wording, one for each `kind`."""

from typing import Literal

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
    SURRENDERED = "surrendered", "Surrendered to the foes"
    FLED = "fled", "Foes fled"
    BROKEN_OFF = "broken_off"


class Total(Struct, frozen=True):
    """Dice, where there are any, and what is added to them."""

    roll: Roll | None
    bonus: Derived = Derived()
    critical: bool = False

    @property
    def value(self) -> int:
        return (self.roll.total if self.roll else 0) + self.bonus.value


def beats(total: int, against: int) -> bool:
    """Whether a total wins. In both games, equal totals miss (G18, C22)."""
    return total > against


class Event(Struct, frozen=True, tag_field="kind"):
    """Something that happened. Its tag is stored in logs, and names its template partial."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def public_fields(self) -> tuple[str, ...]:
        """The fields that players see while foes' numbers are hidden. With none, it is not sent."""
        return ()


class PublicEvent(Event, frozen=True):
    """An event that has no foe's numbers in it."""

    def public_fields(self) -> tuple[str, ...]:
        return self.__struct_fields__


class RoundBegins(PublicEvent, frozen=True, tag="round_begins"):
    number: int


class Wound(Event, frozen=True, tag="wound"):
    """A loss of Life or Hit Points, with the sum that led to it."""

    victim: str
    to_hero: bool
    damage: Derived
    left: int
    attacker: str = ""
    rolls: tuple[Roll, ...] = ()
    victim_id: str = ""

    @property
    def points(self) -> int:
        return self.damage.value

    @property
    def hurts(self) -> bool:
        return self.points > 0

    def public_fields(self) -> tuple[str, ...]:
        if self.to_hero:
            return ("victim", "to_hero", "attacker", "points", "left", "victim_id")
        return ("victim", "attacker", "hurts", "rolls")


class Recovers(Event, frozen=True, tag="recovers"):
    """Life that comes back, by healing or because the fighter regains it."""

    name: str
    hero: bool
    points: int
    rolls: tuple[Roll, ...] = ()

    def public_fields(self) -> tuple[str, ...]:
        return self.__struct_fields__ if self.hero else ("name",)


class Falls(PublicEvent, frozen=True, tag="falls"):
    name: str
    hero: bool
    dead: bool


About = Literal[
    "no_bands", "harmless", "quiet", "stopped", "paused", "new_stage", "condition",
    "critical_damage", "holds", "gets_clear", "running", "loses_attack", "escapes", "declared",
    "joins", "leaves", "modifier", "foe_modifier", "turns_on", "surprised", "ready", "expecting",
    "may_charge", "breaks", "drained", "lifted", "kept", "held", "poison", "yields", "unyielding",
    "new_player",
]  # fmt: skip


class Notice(Event, frozen=True, tag="notice"):
    """A remark that is not part of any round."""

    about: About
    name: str = ""
    number: int = 0
    other: str = ""

    def public_fields(self) -> tuple[str, ...]:
        return () if self.about == "foe_modifier" else self.__struct_fields__


class SheetChanged(PublicEvent, frozen=True, tag="sheet_changed"):
    """Something done on a fighter's sheet between two moves, in the journal's words."""

    name: str
    summary: str
    rolls: tuple[Roll, ...] = ()


class Ends(PublicEvent, frozen=True, tag="ends"):
    outcome: Outcome


SharedEvent = RoundBegins | Wound | Recovers | Falls | Notice | SheetChanged | Ends
