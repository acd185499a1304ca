from rules.engine.dice import Roll
from rules.engine.fight.events import Event, Total
from rules.engine.fight.state import Side
from rules.engine.terms import Statistic, Term


class Manner(Term):
    PLAIN = "plain"
    FURTHER = "further"
    CHARGE = "charge"
    COUNTER = "counter"


class Initiative(Event, frozen=True, tag="initiative"):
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


class Defends(Event, frozen=True, tag="defends"):
    name: str
    hero: bool
    defence: Statistic | None
    total: Total
    against: int
    hit: bool
    surprised: bool = False


class Fumbles(Event, frozen=True, tag="fumbles"):
    name: str
    broken: str


class Chases(Event, frozen=True, tag="chases"):
    name: str
    runner: str
    total: Total
    against: Total
    caught: bool


CrusaderEvent = Initiative | Attacks | Defends | Fumbles | Chases
