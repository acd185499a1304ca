"""Time, rest, and how a Gamebook score may move (G2, G4, G5, G7, C13)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.terms import Score, Term

HOURS_A_DAY = 24
HERO_REST = 4
CRUSADER_REST = 8
RESTORED_BY_REST = (Score.STRENGTH, Score.PSI)


class Limit(Term):
    """How a change to a score treats its initial value (G2)."""

    KEEP = "keep", "Stay within the initial value"
    MOVE = "move", "Change the initial value too"
    PASS = "pass", "Go above it this once"


class Curse(Struct, frozen=True):
    """A curse or grave injury, which holds a score down until it is cured (G7)."""

    cause: str
    score: Score
    points: int
    owed: int = 0
    """The points that the score was too low to lose, which a cure does not give back."""


class Gauge(Struct, frozen=True):
    """A Gamebook score: its current and initial values, and the points held down by curses."""

    current: int
    initial: int
    cursed: int = 0

    @property
    def ceiling(self) -> int:
        return max(0, self.initial - self.cursed)

    def moved(self, points: int, limit: Limit = Limit.KEEP) -> "Gauge":
        """The gauge after gaining or losing points (G2).

        No score falls below 0, and a gain never lowers one that is above its initial value.
        """
        current = max(0, self.current + points)
        if limit == Limit.MOVE:
            return replace(self, current=current, initial=max(1, self.initial + points))
        if limit == Limit.KEEP:
            current = min(current, max(self.ceiling, self.current))
        return replace(self, current=current)

    def under(self, curse: Curse) -> tuple["Gauge", Curse]:
        """The gauge once a curse has struck, and that curse with what it could take (G7)."""
        taken = min(curse.points, max(self.current, self.ceiling))
        return self.moved(-taken), replace(curse, points=taken, owed=max(0, taken - self.current))

    def restored(self, points: int | None = None) -> "Gauge":
        return self.moved(self.initial if points is None else points)


def hours_until_meal(clock: int, last_meal: int | None) -> int:
    """The hours until a meal can heal again, counted from the last one that healed (G4)."""
    return 0 if last_meal is None else max(0, last_meal + HOURS_A_DAY - clock)


def day_of(clock: int) -> int:
    return clock // HOURS_A_DAY + 1


def time_of(clock: int) -> str:
    return f"Day {day_of(clock)}, hour {clock % HOURS_A_DAY}"
