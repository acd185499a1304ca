"""What happens in a C&K fight."""

from rules.engine.dice import Roll
from rules.engine.fight.events import Event, PublicEvent, Total
from rules.engine.fight.state import Side
from rules.engine.terms import Statistic, Term


class Manner(Term):
    PLAIN = "plain"
    FURTHER = "further"
    CHARGE = "charge"
    COUNTER = "counter"


class Initiative(PublicEvent, frozen=True, tag="initiative"):
    heroes: Roll
    foes: Roll
    first: Side | None
    """None on a tie."""


class Attacks(Event, frozen=True, tag="attacks"):
    name: str
    hero: bool
    target: str
    weapon: str
    manner: Manner
    total: Total

    def public_fields(self) -> tuple[str, ...]:
        return self.__struct_fields__ if self.hero else ("name", "manner", "target", "weapon")


class Defends(Event, frozen=True, tag="defends"):
    name: str
    hero: bool
    defence: Statistic | None
    total: Total
    against: int
    hit: bool
    surprised: bool = False

    @property
    def is_helpless(self) -> bool:
        """Whether the target has neither an active defence nor armour."""
        return not (self.defence or self.total.value)

    def public_fields(self) -> tuple[str, ...]:
        shown = ("name", "defence", "surprised", "hit")
        return (*shown, "total") if self.hero and self.total.value else shown


class Fumbles(PublicEvent, frozen=True, tag="fumbles"):
    name: str
    broken: str


class Chases(Event, frozen=True, tag="chases"):
    name: str
    runner: str
    total: Total
    against: Total
    caught: bool

    def public_fields(self) -> tuple[str, ...]:
        return ("name", "runner", "caught")


CrusaderEvent = Initiative | Attacks | Defends | Fumbles | Chases
