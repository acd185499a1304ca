"""An adventure once it has been read: its head, its sections, and what is wrong with it."""

from collections.abc import Iterator
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from msgspec import Struct

from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Goods
from rules.engine.adventures.conditions import BaseCondition, Condition, Went, settled
from rules.engine.adventures.progress import Result
from rules.engine.adventures.steps import Step
from rules.engine.encounters import GamebookFoe
from rules.engine.errors import RuleError
from rules.engine.terms import Era, Game, SystemName, Term
from rules.engine.words import counted

ERRORS_TOLD = 10


class Head(Struct, frozen=True, kw_only=True):
    """What holds for the whole adventure."""

    title: str = ""
    game: Game = Game.GAMEBOOK
    era: Era | None = None
    is_refereed: bool = False
    combat: SystemName = SystemName.STANDARD
    damage: int = 2
    author: str = ""
    money: int = 100
    start: str = ""
    blurb: str = ""
    """The start of the introduction, as plain text."""
    sections: int = 0
    endings: int = 0
    has_directives: bool = False

    @property
    def uuid(self) -> UUID:
        """What identifies the book in an exported file, whatever its edition."""
        return uuid5(NAMESPACE_URL, f"haven:{self.title}:{self.author}")


class Section(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    line: int
    steps: tuple[Step, ...]
    is_watched: bool = False
    """Whether a condition asks if it has been visited."""

    @property
    def links(self) -> list[str]:
        targets = (getattr(step, "target", "") for step in self.steps)
        return list(dict.fromkeys(filter(None, targets)))

    @property
    def foes(self) -> list[Any]:
        fights = (step for step in self.steps if isinstance(step, steps.Fight))
        return [foe for fight in fights for foe in fight.encounter.foes]

    def conditions(self) -> Iterator[BaseCondition]:
        for step in self.steps:
            for condition in conditions_of(step):
                yield from condition.leaves()

    def provides_for(self, result: Result) -> bool:
        """Whether the section says what follows a fight that went so.

        It does if it has a guard on the fight that can then hold, or that has an `@else`. A defeat
        must be named.
        """
        if result == Result.DEFEATED:
            return Went(result) in self.conditions()

        def known(leaf: BaseCondition) -> bool | None:
            return leaf == Went(result) if _is_about_fight(leaf) else None

        for index, step in enumerate(self.steps):
            has_else = isinstance(step, steps.If) and isinstance(
                self.steps[index + step.span], steps.Skip
            )
            for condition in conditions_of(step):
                can_hold = has_else or settled(condition, known) is not False
                if can_hold and any(map(_is_about_fight, condition.leaves())):
                    return True
        return False


def conditions_of(step: Step) -> tuple[Condition, ...]:
    if isinstance(step, steps.If):
        return (step.condition,)
    return step.needs if isinstance(step, steps.Choice) else ()


def _is_about_fight(leaf: BaseCondition) -> bool:
    return isinstance(leaf, Went) and leaf.result not in (Result.PASSED, Result.FAILED)


class ProblemKind(Term):
    SYNTAX = "syntax"
    DEAD_LINK = "dead-link"
    DUPLICATE = "duplicate"
    UNREACHABLE = "unreachable"
    DEAD_END = "dead-end"
    TRAP = "trap"
    NEVER_TRUE = "never-true"
    ENDLESS_GAIN = "endless-gain"
    NEAR_MISS = "near-miss"
    NO_WIN = "no-win"

    @property
    def is_error(self) -> bool:
        """Whether it is an error. The others are warnings."""
        return self.stops_play or self == ProblemKind.DEAD_LINK

    @property
    def stops_play(self) -> bool:
        return self in (ProblemKind.SYNTAX, ProblemKind.DUPLICATE)


class Problem(Struct, frozen=True):
    kind: ProblemKind
    section: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class AdventureError(RuleError):
    """A text that cannot be played, with a sentence for each reason."""

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


class Book(Struct, frozen=True, kw_only=True):
    head: Head
    introduction: str = ""
    """Safe HTML."""
    sections: dict[str, Section] = {}
    goods: tuple[Goods, ...] = ()
    """The things that the tables have or the book defines."""
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    """What was left out or left unread, for the author."""

    def every_step(self) -> Iterator[Step]:
        return (step for section in self.sections.values() for step in section.steps)

    def require_playable(self) -> None:
        """Refuse a book with errors. A dead link only says so when it is reached."""
        errors = [str(each) for each in self.problems if each.kind.stops_play]
        if untold := errors[ERRORS_TOLD:]:
            errors[ERRORS_TOLD:] = [f"There are more: {counted(len(untold), 'error')} at least."]
        if errors:
            raise AdventureError(*errors)

    def as_data(self) -> dict[str, Any]:
        sections = [
            {"name": each.name, "links": each.links, "foes": list(map(_foe_data, each.foes))}
            for each in self.sections.values()
        ]
        head = self.head
        whole = {"title": head.title, "start": head.start, "sections": sections}
        return whole | {"problems": self.problems, "notes": self.notes}


def _foe_data(foe: Any) -> dict[str, Any]:
    if isinstance(foe, GamebookFoe):
        return {"name": foe.name, "skill": foe.skill, "life_points": foe.life_points}
    return {"name": foe.name, "hit_points": foe.hit_points}
