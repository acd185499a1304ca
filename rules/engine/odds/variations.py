"""Makes an encounter easier or harder."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.codes import PIPS_PER_DIE, DieCode, code_of, signed_pips
from rules.engine.encounters import (
    MAX_FOES,
    CrusaderEncounter,
    Encounter,
    GamebookEncounter,
    Stage,
    outnumbering,
)
from rules.engine.terms import SystemName
from rules.engine.words import counted, listed, minus

STRENGTHS = range(-4, 5)
LIVES = (50, 65, 80, 100, 125, 150, 200)
MOST_STEPS = 4


class Variation(Struct, frozen=True):
    foes: int = 0
    """How many foes are added; negative to remove some."""
    strength: int = 0
    life: int = 100
    """The foes' Life, as a percentage of the original."""

    @property
    def harshness(self) -> int:
        return self.foes + self.strength + self.life

    def of(self, encounter: Encounter, system: SystemName) -> Encounter:
        stronger: Encounter = _stronger(
            _with_foe_count(encounter, self.foes, system), self.strength, system
        )
        field = "hit_points" if system == SystemName.CRUSADERS else "life_points"
        foes = (
            replace(foe, **{field: max(1, (getattr(foe, field) * self.life + 50) // 100)})
            for foe in stronger.foes
        )
        return replace(stronger, foes=tuple(foes))

    def in_words(self, encounter: Encounter, system: SystemName) -> str:
        shift = minus(f"{self.strength:+}")
        strength = {
            SystemName.CRUSADERS: f"Every statistic {signed_pips(self.strength)}",
            SystemName.ALTERNATIVE: f"The hero's losses {shift}",
        }.get(system, f"Skill {shift}")
        life = "Hit Points" if system == SystemName.CRUSADERS else "Life Points"
        changes = {
            counted(len(encounter.foes) + self.foes, "foe"): self.foes,
            strength: self.strength,
            f"{self.life}% of the {life}": self.life != 100,
        }
        return listed(words for words, changed in changes.items() if changed) or "As it is"


def numbers_for(encounter: Encounter, system: SystemName) -> list[Variation]:
    """The variations in the number of foes that are worth trying.

    Bands are written for a whole group, so in Alternative the whole group is repeated.
    """
    size = len(encounter.foes)
    if system == SystemName.ALTERNATIVE:
        changes: Iterable[int] = range(0, size * MOST_STEPS, size)
    else:
        changes = (*range(max(1 - size, -MOST_STEPS), MOST_STEPS + 1), 6, 9, 13)
    return [Variation(foes=more) for more in changes if size + more <= MAX_FOES]


def _with_foe_count(encounter: Any, more: int, system: SystemName) -> Any:
    """The encounter with copies of its first foe added, or with its first foes left out.

    In Alternative the whole group is repeated instead.
    """
    size = len(encounter.foes)
    if system == SystemName.ALTERNATIVE:
        return _repeated(encounter, 1 + more // size)
    foes = (*encounter.foes[:1] * more, *encounter.foes[max(0, -more) :])
    if isinstance(encounter, CrusaderEncounter):
        return replace(encounter, foes=foes)
    skills = _grown(encounter.group_skills[-len(foes) :], len(foes))
    return replace(encounter, foes=foes, group_skills=skills, stages=())


def _repeated(encounter: GamebookEncounter, times: int) -> GamebookEncounter:
    size, stages = len(encounter.foes), []
    for first in range(0, size * times, size):
        waiting = frozenset(range(first + size, size * times))
        moved = (stage.shifted(first) for stage in encounter.stages)
        stages += [Stage(stage.standing | waiting, stage.bands) for stage in moved]
    return replace(encounter, foes=encounter.foes * times, stages=tuple(stages), group_skills=())


def _stronger(encounter: Any, shift: int, system: SystemName) -> Any:
    if not shift:
        return encounter
    if system == SystemName.CRUSADERS:
        return replace(encounter, foes=tuple(_with_pips(foe, shift) for foe in encounter.foes))
    if system == SystemName.ALTERNATIVE:
        return replace(encounter, stages=tuple(_harsher(each, shift) for each in encounter.stages))
    foes = (replace(foe, skill=max(0, (foe.skill or 0) + shift)) for foe in encounter.foes)
    skills = (max(0, skill + shift) for skill in encounter.group_skills)
    return replace(encounter, foes=tuple(foes), group_skills=tuple(skills))


def _with_pips(foe: Any, pips: int) -> Any:
    """A C&K foe with more pips in every statistic, and in the rolls of its abilities."""

    def shifted(code: DieCode) -> DieCode:
        return code_of(max(PIPS_PER_DIE, code.in_pips + pips))

    abilities = {
        kind: tuple(
            replace(each, roll=each.roll and shifted(each.roll))
            for each in getattr(foe.abilities, kind)
        )
        for kind in ("attacks", "powers")
    }
    statistics = {name: shifted(code) for name, code in foe.statistics.items()}
    return replace(foe, statistics=statistics, abilities=replace(foe.abilities, **abilities))


def _harsher(stage: Stage, shift: int) -> Stage:
    bands = (
        replace(b, hero_loses=b.hero_loses and max(1, b.hero_loses + shift)) for b in stage.bands
    )
    return Stage(stage.standing, tuple(bands))


def _grown(group_skills: tuple[int, ...], size: int) -> tuple[int, ...]:
    """A group's own Skills, extended to a larger size by the bonus for outnumbering (G28)."""
    given = len(group_skills)
    more = range(size, given, -1) if given else ()
    return (*(group_skills[0] - outnumbering(given) + outnumbering(n) for n in more), *group_skills)
