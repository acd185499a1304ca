"""Foes and encounters, as a referee or a book describes them."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.abilities import Abilities
from rules.engine.codes import HALF_DIE, DieCode
from rules.engine.errors import RuleError
from rules.engine.fight.fighter import Side
from rules.engine.fight.registry import get_system
from rules.engine.ranges import check_cover
from rules.engine.terms import Statistic, SystemName, Term
from rules.engine.words import counted, listed, times

MAX_FOES = 20


class GamebookFoe(Struct, frozen=True, kw_only=True, tag="gamebook"):
    name: str
    life_points: int
    skill: int | None = None
    damage: int | None = None
    reduction: int = 0
    strength: int = 0
    """If this is above zero, the foe makes a Strength check after each hit (G19)."""
    portrait: str = ""
    """The key of its picture, if it has one."""
    abilities: Abilities = Abilities()
    person: int = 0
    """Its number in a campaign's cast, if it is one of them."""
    wounds: int = 0
    """What it has lost before the fight."""


class Scale(Term):
    """What a band does to weapon damage, before its modifier."""

    DOUBLE = "double"
    HALF = "half", "Half, rounded down"

    def of(self, damage: int) -> int:
        return damage * 2 if self == Scale.DOUBLE else damage // 2


class Band(Struct, frozen=True, kw_only=True):
    """What a range of the 2d6 roll means in Alternative combat (G20)."""

    low: int
    high: int
    hero_loses: int = 0
    hits: int = 1
    target: int | None = None
    """The index of the foe that is hit."""
    modifier: int = 0
    foe_loses: int | None = None
    """A fixed loss in place of weapon damage."""
    scale: Scale | None = None

    def target_among(self, names: Sequence[str]) -> str:
        return "" if self.target is None else names[self.target]


class Stage(Struct, frozen=True):
    """The bands that apply while exactly these foes are standing (G21)."""

    standing: frozenset[int]
    bands: tuple[Band, ...]

    def shifted(self, places: int) -> "Stage":
        """The same stage for foes that are `places` further down the fight's list."""
        bands = (
            b if b.target is None else replace(b, target=b.target + places) for b in self.bands
        )
        return Stage(frozenset(place + places for place in self.standing), tuple(bands))


class Comparison(Term):
    AT_MOST = "at_most"
    AT_LEAST = "at_least"
    EXACTLY = "exactly"


class Special(Struct, frozen=True, kw_only=True):
    """An encounter's addition to the Combat Results Table (G29)."""

    comparison: Comparison
    result: int
    hero_loses: int = 0
    foe_loses: int = 0
    foe_dies: bool = False
    condition: str = ""

    def applies(self, result: int) -> bool:
        if self.comparison == Comparison.AT_MOST:
            return result <= self.result
        if self.comparison == Comparison.AT_LEAST:
            return result >= self.result
        return result == self.result


class Column(Struct, frozen=True):
    """One column of the Combat Results Table. A loss of None is K (G24, G25)."""

    result: int
    hero_loses: int | None
    foe_loses: int | None


class GamebookEncounter(Struct, frozen=True, kw_only=True, tag="gamebook"):
    name: str
    foes: tuple[GamebookFoe, ...]
    system: SystemName | None = None
    stages: tuple[Stage, ...] = ()
    group_skills: tuple[int, ...] = ()
    """The group's Skill with all of it standing, then with one fewer, and so on (G28)."""
    specials: tuple[Special, ...] = ()

    @property
    def names(self) -> list[str]:
        return numbered([foe.name for foe in self.foes])

    def system_for(self, preferred: SystemName) -> SystemName:
        """The encounter's own system, or else the preferred one.

        An encounter without bands is fought in Standard instead of Alternative (G20).
        """
        system = self.system or preferred
        lacks_bands = get_system(system).needs_bands and not self.stages
        return SystemName.STANDARD if lacks_bands else system

    def from_stage(self, standing: frozenset[int]) -> "GamebookEncounter":
        """The encounter as it is once only these foes are left, with their bands (G21)."""
        new_place = {place: new for new, place in enumerate(sorted(standing))}
        stages = tuple(
            Stage(
                frozenset(new_place[place] for place in stage.standing),
                tuple(
                    band if band.target is None else replace(band, target=new_place[band.target])
                    for band in stage.bands
                ),
            )
            for stage in self.stages
            if stage.standing <= standing
        )
        foes = tuple(self.foes[place] for place in new_place)
        return GamebookEncounter(name=title_for([f.name for f in foes]), foes=foes, stages=stages)

    def check(self, system: SystemName) -> None:
        """Refuse an encounter that lacks what the system needs."""
        check_size(len(self.foes))
        if self.stages:
            self._check_stages()
        if self.group_skills and len(self.group_skills) != len(self.foes):
            skills, foes = counted(len(self.group_skills), "Skill"), counted(len(self.foes), "foe")
            raise RuleError(f"The group has {skills} for {foes}. Give one for each number left.")
        if system == SystemName.HYBRID and self.group_skills:
            return
        for foe, need in product(self.foes, get_system(system).foe_needs):
            if getattr(foe, need) is None:
                lacking = need.replace("skill", "Skill")
                raise RuleError(f"{foe.name} has no {lacking}, which {system.label} combat needs.")

    def _check_stages(self) -> None:
        stages = {stage.standing: stage for stage in self.stages}
        if len(stages) < len(self.stages):
            raise RuleError("Two stages are for the same foes.")
        for stage in self.stages:
            self._check_stage(stage)
        reached = [frozenset(range(len(self.foes)))]
        for standing in reached:
            if standing not in stages:
                raise RuleError(f"There are no bands for when {self._who_stands(standing)}.")
            targets = {band.target for band in stages[standing].bands} - {None}
            after = {standing - {target} for target in targets}
            reached += [left for left in after if left and left not in reached]

    def _check_stage(self, stage: Stage) -> None:
        try:
            check_cover([(band.low, band.high) for band in stage.bands], 2, 12, "band")
            for band in stage.bands:
                if band.target is not None and band.target not in stage.standing:
                    raise RuleError(f"A band hits {self.names[band.target]}, who has fallen.")
        except RuleError as error:
            if len(self.foes) == 1:
                raise
            raise RuleError(f"While {self._who_stands(stage.standing)}: {error}") from error

    def _who_stands(self, standing: frozenset[int]) -> str:
        names = listed(self.names[place] for place in sorted(standing))
        return f"{names} stands alone" if len(standing) == 1 else f"{names} stand"


def one_by_one(foes: int, *, hit_up_to: int, hero_loses: int, modifier: int) -> tuple[Stage, ...]:
    """Make stages with the books' usual two bands, for foes who are fought in order."""
    loss = Band(low=2, high=hit_up_to, hero_loses=hero_loses)
    return tuple(
        Stage(
            frozenset(range(first, foes)),
            (loss, Band(low=hit_up_to + 1, high=12, target=first, modifier=modifier)),
        )
        for first in range(foes)
    )


class CrusaderFoe(Struct, frozen=True, kw_only=True, tag="crusaders"):
    name: str
    hit_points: int
    armour_class: int = 0
    statistics: dict[Statistic, DieCode]
    """A statistic that is left out is an action that it cannot take (C22)."""
    weapon: str = ""
    attack: Statistic = Statistic.MELEE
    damage: DieCode = HALF_DIE
    proficiency: int = 0
    iron: bool = False
    natural: bool = False
    """Whether the weapon is a claw, a bite or a power, which no fumble breaks (C4)."""
    power: str = ""
    """A power that the referee plays, with its source."""
    perception: DieCode | None = None
    """What it makes counter-rolls with, and sees through illusions with (C31, C37)."""
    portrait: str = ""
    """The key of its picture, if it has one."""
    abilities: Abilities = Abilities()
    person: int = 0
    """Its number in a campaign's cast, if it is one of them."""
    wounds: int = 0
    """What it has lost before the fight."""


class CrusaderEncounter(Struct, frozen=True, kw_only=True, tag="crusaders"):
    name: str
    foes: tuple[CrusaderFoe, ...]
    surprised: Side | None = None

    @property
    def names(self) -> list[str]:
        return numbered([foe.name for foe in self.foes])

    @property
    def system(self) -> SystemName:
        return SystemName.CRUSADERS

    def system_for(self, preferred: SystemName) -> SystemName:
        """C&K has one system, whatever is preferred."""
        return self.system

    def check(self, system: SystemName) -> None:
        """Refuse an encounter with no foe, or too many."""
        check_size(len(self.foes))


Encounter = GamebookEncounter | CrusaderEncounter


def check_size(foes: int) -> None:
    if not foes:
        raise RuleError("Choose at least one foe.")
    if foes > MAX_FOES:
        raise RuleError(f"{foes} foes are too many for one fight: the most is {MAX_FOES}.")


def numbered(names: Sequence[str]) -> list[str]:
    """Number the names that repeat: three goblins become Goblin 1, Goblin 2 and Goblin 3."""
    totals, seen = Counter(names), Counter[str]()
    result = []
    for name in names:
        seen[name] += 1
        result.append(f"{name} {seen[name]}" if totals[name] > 1 else name)
    return result


def title_for(names: Sequence[str]) -> str:
    return listed(times(name, count) for name, count in Counter(names).items())


def outnumbering(foes: int) -> int:
    """A group's Skill bonus: +1 for a second foe, a further +2 for a third, and so on (G28)."""
    return sum(range(foes))
