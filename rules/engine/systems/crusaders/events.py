"""What happens in a C&K fight."""

from rules.engine.derived import Derived
from rules.engine.dice import Roll
from rules.engine.fight.events import Event, PublicEvent, Total
from rules.engine.fight.fighter import Side
from rules.engine.gifts import GiftEffect
from rules.engine.terms import Statistic, Term


class Manner(Term):
    PLAIN = "plain"
    FURTHER = "further"
    CHARGE = "charge"
    COUNTER = "counter"
    POWER = "power"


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


class UsesPower(PublicEvent, frozen=True, tag="uses_power"):
    name: str
    power: str
    target: str
    """Blank if it is used on every opponent."""


class Resists(Event, frozen=True, tag="resists"):
    """A counter-roll (C37)."""

    name: str
    hero: bool
    cause: str
    rating: Derived
    total: Total
    against: int
    resisted: bool

    def public_fields(self) -> tuple[str, ...]:
        shown = ("name", "cause", "resisted")
        return (*shown, "rating", "total") if self.hero else shown


class GainsCondition(PublicEvent, frozen=True, tag="gains_condition"):
    name: str
    condition: str
    turns: int | None


class UsesAid(Event, frozen=True, tag="uses_aid"):
    """The use of a gift, or of a supply, which has no roll (C39)."""

    name: str
    aid: str
    effect: GiftEffect
    target: str
    works: bool
    total: Total | None = None
    against: int | None = None
    opposed_by: Total | None = None

    def public_fields(self) -> tuple[str, ...]:
        shown = ("name", "aid", "effect", "target", "works", "total")
        return shown if self.opposed_by else (*shown, "against")


class Reveals(PublicEvent, frozen=True, tag="reveals"):
    name: str
    powers: tuple[str, ...]


CrusaderEvent = (
    Initiative
    | Attacks
    | Defends
    | Fumbles
    | Chases
    | UsesPower
    | Resists
    | GainsCondition
    | UsesAid
    | Reveals
)
