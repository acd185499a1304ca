"""The three rows of Table I that make a C&K character: profession, race and age (C5)."""

from msgspec import Struct

from rules.engine.codes import parse_pips
from rules.engine.errors import RuleError
from rules.engine.skills import SkillKind
from rules.engine.terms import Attribute, Era, Source, Statistic, Term


class TraitKind(Term):
    ABILITY = "ability"
    SKILL = "skill"
    LIMITATION = "limitation"


class TraitEffect(Term):
    SKILL = "skill", "Gives a skill at rank 1"
    STATISTIC = "statistic", "Adds to a combat statistic"
    ATTACK_WITH_MAKE = "attack_with_make", "Adds to attacks with weapons of one make"
    RESISTANCE = "resistance", "Adds to counter-rolls"
    EXTRA_DAMAGE = "extra_damage", "Takes extra damage"
    ILLUSION = "illusion", "Makes illusions"


RESISTED = ("illusion", "charm", "mind", "magic")
"""What a counter-roll can be against (C19)."""


class Trait(Struct, frozen=True, kw_only=True):
    name: str
    kind: TraitKind
    source: Source | None = None
    effect: TraitEffect | None = None
    amount: str = "0"
    per_level: bool = False
    applies_to: tuple[str, ...] = ()

    def pips_at(self, level: int) -> int:
        """The trait's amount in pips at a level. “Per level” includes level 1 (C20)."""
        return parse_pips(self.amount) * (level if self.per_level else 1)


class Row(Struct, frozen=True, kw_only=True):
    name: str
    attributes: dict[Attribute, int]
    """What the row adds to each attribute, in pips."""
    hit_points: int


class Profession(Row, frozen=True, kw_only=True):
    eras: tuple[Era, ...] = ()
    statistics: dict[Statistic, int]
    picks: dict[SkillKind, int]


class Span(Struct, frozen=True):
    low: int
    high: int | None = None

    def __contains__(self, value: float) -> bool:
        return self.low <= value and (self.high is None or value <= self.high)


class Race(Row, frozen=True, kw_only=True):
    eras: tuple[Era, ...] = ()
    lifespan: int
    height: Span
    weight: Span
    language: str
    extra_skills: int = 0
    traits: tuple[Trait, ...] = ()

    def traits_with(self, effect: TraitEffect, applying_to: str | None = None) -> list[Trait]:
        return [
            trait
            for trait in self.traits
            if trait.effect == effect and (applying_to is None or applying_to in trait.applies_to)
        ]

    @property
    def skills(self) -> list[str]:
        return [name for trait in self.traits_with(TraitEffect.SKILL) for name in trait.applies_to]


class Age(Row, frozen=True, kw_only=True):
    from_percent_of_lifespan: int
    extra_skills: int = 0


def is_in_era(eras: tuple[str, ...] | list[str], era: str) -> bool:
    """Whether a row with these eras is offered in an era.

    A row that names no era belongs to all of them, and with no era chosen every row is offered.
    """
    return not (eras and era) or era in eras


def forbid_demonic(name: str, source: str | None) -> None:
    """Raise if a power is demonic, which no player character's may be (C15)."""
    if source == Source.DEMONIC:
        raise RuleError(f"{name} is demonic, and no player character can have a demonic power.")
