"""A character's sheet as data. The pages, the shop and the fight all read this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from characters.models import Character, CharacterGift, CrusaderStats, HeroStats, Possession
from rules.engine.crusader import Attack, Crusader
from rules.engine.dice import Roll
from rules.engine.errors import RuleError
from rules.engine.hero import Hero
from rules.engine.items import Kit, Need, Slot, unmet_needs
from rules.engine.terms import Score


@dataclass
class BaseSheet(ABC):
    NEEDS: ClassVar[tuple[Need, ...]]

    character: Character

    @cached_property
    def possessions(self) -> list[Possession]:
        """Weapons and armour first, then the rest, each by name."""
        order = [*Slot, None]
        rows = self.character.possessions.all()
        return sorted(rows, key=lambda row: (order.index(row.item.slot), row.item.name, row.key))

    @cached_property
    def kit(self) -> Kit:
        return tuple(row.owned() for row in self.possessions if not row.broken)

    @property
    def weight(self) -> float:
        return round(sum(row.weight for row in self.possessions), 2)

    @property
    def unmet_needs(self) -> list[Need]:
        return unmet_needs(self.kit, self.NEEDS)

    @property
    @abstractmethod
    def life(self) -> int: ...

    @property
    @abstractmethod
    def max_life(self) -> int: ...

    @property
    @abstractmethod
    def dead(self) -> bool: ...


@dataclass(frozen=True)
class ScoreBox:
    score: Score
    current: int
    initial: int
    roll: Roll | None


class HeroSheet(BaseSheet):
    NEEDS = (Need.FOOD, Need.PROTECTION)

    @property
    def stats(self) -> HeroStats:
        return self.character.hero

    @cached_property
    def build(self) -> Hero:
        return Hero(skill=self.stats.skill, unarmed_damage=self.stats.unarmed_damage, kit=self.kit)

    @property
    def scores(self) -> list[ScoreBox]:
        stats = self.stats
        rolls = dict(zip(Score, stats.rolls, strict=False))
        return [
            ScoreBox(s, getattr(stats, s), getattr(stats, f"{s}_initial"), rolls.get(s))
            for s in Score
        ]

    @property
    def life(self) -> int:
        return self.stats.life

    @property
    def max_life(self) -> int:
        return self.stats.life_initial

    @property
    def dead(self) -> bool:
        """G3."""
        return not self.life


class CrusaderSheet(BaseSheet):
    NEEDS = tuple(Need)

    @property
    def stats(self) -> CrusaderStats:
        return self.character.crusader

    @cached_property
    def build(self) -> Crusader:
        stats = self.stats
        if not (stats.profession and stats.race and stats.age):
            raise RuleError("Choose a profession, a race and an age first.")
        return Crusader(
            profession=stats.profession,
            race=stats.race,
            age=stats.age,
            level=stats.level,
            skills=tuple(row.spec() for row in self.character.skills.all()),
            kit=self.kit,
        )

    @cached_property
    def gifts(self) -> list[CharacterGift]:
        return list(self.character.gifts.all())

    @property
    def languages(self) -> list[str]:
        return [*self.build.native_languages, *self.stats.languages]

    @property
    def life(self) -> int:
        return max(0, self.max_life - self.stats.wounds)

    @cached_property
    def max_life(self) -> int:
        return self.build.hit_points.value

    @property
    def dead(self) -> bool:
        return self.stats.dead

    @property
    def without_ammunition(self) -> list[Attack]:
        return [attack for attack in self.build.attacks if attack.shots == 0]

    @property
    def overloaded(self) -> bool:
        """C13 A."""
        return self.weight > self.build.carrying_limit.value

    @property
    def unusual_sizes(self) -> list[str]:
        """Which of height and weight are outside the race's range (C11)."""
        race, stats = self.build.race, self.stats
        sizes = {"height": (stats.height, race.height), "weight": (stats.weight, race.weight)}
        return [size for size, (value, usual) in sizes.items() if value and value not in usual]


Sheet = HeroSheet | CrusaderSheet


def build_sheet(character: Character) -> Sheet:
    """Each part is read when first asked for, in one query however long it is."""
    return HeroSheet(character) if character.is_hero else CrusaderSheet(character)
