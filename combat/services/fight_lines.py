"""Gathers a fight's events into lines, so that a blow is one line from its roll to its wound."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rules.engine.dice import Roll

ATTACKS = ("attacks", "swing")
"""The kinds of event that begin one fighter's blow. Its wound may come a step later."""
EXCHANGES = ("band_rolled", "table_read")
"""The kinds that are one roll for both sides. Their wounds follow at once."""
CHECKS = ("resists", "uses_aid")
"""The kinds that are one roll against a number."""
ANSWERS = ("defends", "fumbles")


@dataclass(frozen=True)
class Throw:
    """Dice and what they came to, shown as one short sum. `total` is None if it is hidden."""

    rolls: tuple[Roll, ...]
    total: int | None
    words: str = ""

    @property
    def dice(self) -> list[Roll]:
        """The rolls without their pips, which are part of `added`."""
        return [replace(roll, code=replace(roll.code, pips=0)) for roll in self.rolls]

    @property
    def added(self) -> int:
        return 0 if self.total is None else self.total - sum(roll.total for roll in self.dice)


@dataclass(frozen=True)
class Line:
    """Events that are told together. Any of them may lack a foe's numbers."""

    events: tuple[Any, ...]

    @property
    def first(self) -> Any:
        return self.events[0]

    @property
    def answer(self) -> Any:
        return next((event for event in self.events if event.kind in ANSWERS), None)

    @property
    def wounds(self) -> list[Any]:
        """The wounds, with those that the party dealt first."""
        return sorted((each for each in self.events if each.kind == "wound"), key=_is_to_hero)

    @property
    def is_blow(self) -> bool:
        return self.first.kind in (*ATTACKS, *EXCHANGES, *CHECKS, "wound")

    @property
    def is_by_foe(self) -> bool:
        return self.first.kind in ATTACKS and not getattr(self.first, "hero", False)

    @property
    def hurts_party(self) -> bool:
        return any(_is_to_hero(wound) and wound.points for wound in self.wounds)

    @property
    def throw(self) -> Throw | None:
        """The dice that the line's words are about."""
        for wound in self.wounds:
            if rolls := getattr(wound, "rolls", ()):
                return Throw(rolls, getattr(wound, "points", None), "damage")
        for event in (self.first,) if self.wounds else (self.answer, self.first):
            total = getattr(event, "total", None)
            if total and total.roll:
                against = getattr(event, "against", None)
                words = "" if against is None else f"against {against}"
                return Throw((total.roll,), total.value, words)
        if roll := getattr(self.first, "roll", None):
            return Throw((roll,), getattr(self.first, "result", roll.total))
        return None


def lines_by_step(steps: Iterable[Sequence[Any]]) -> list[list[Line]]:
    """Each step's lines, given its events. A blow is told where its last event happened."""
    gathered: list[list[list[Any]]] = []
    unfinished: dict[str, tuple[list[list[Any]], list[Any]]] = {}
    attacker = ""
    for events in steps:
        lines: list[list[Any]] = []
        for event in events:
            whose = attacker if event.kind in ANSWERS else getattr(event, "attacker", "")
            if event.kind == "wound" and lines and lines[-1][0].kind in EXCHANGES:
                lines[-1].append(event)
                continue
            line = [event]
            if whose in unfinished:
                told_in, begun = unfinished.pop(whose)
                told_in[:] = [each for each in told_in if each is not begun]
                line = [*begun, event]
            lines.append(line)
            if event.kind in ATTACKS:
                attacker = whose = event.name
            if _awaits_more(event):
                unfinished[whose] = (lines, line)
        gathered.append(lines)
    return [[Line(tuple(line)) for line in lines] for lines in gathered]


def _awaits_more(event: Any) -> bool:
    """Whether it is an attack not yet met, or a hit whose wound is still to come."""
    return bool(
        event.kind == "attacks" or getattr(event, "hit", None) or getattr(event, "hits", None)
    )


def _is_to_hero(wound: Any) -> bool:
    return bool(getattr(wound, "to_hero", False))
