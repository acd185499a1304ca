"""A character's sheet as data. The pages, the shop and the fight all read this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import ClassVar

from characters.models import (
    Bookmark,
    Character,
    CharacterGift,
    CrusaderStats,
    HeroStats,
    Note,
    Possession,
)
from rules.engine.checks import chance_below, cost_of
from rules.engine.codes import PIPS_PER_DIE
from rules.engine.crusader import Attack, Crusader
from rules.engine.derived import Derived, Part, rating
from rules.engine.dice import Roll
from rules.engine.errors import RuleError
from rules.engine.faith import FaithLevel, level_of
from rules.engine.hero import Hero
from rules.engine.items import Kit, Need, Slot, unmet_needs
from rules.engine.recovery import day_of, hours_until_meal, time_of
from rules.engine.terms import Attribute, Score, Source
from rules.engine.words import percent
from rules.services import tables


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

    @cached_property
    def notes(self) -> list[Note]:
        return list(self.character.notes.order_by("-date", "-clock", "-pk"))

    @property
    def time(self) -> str:
        return time_of(self.character.clock)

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
    tested_against: int

    @property
    def chance(self) -> str:
        return percent(chance_below(self.tested_against))

    @property
    def cost(self) -> int:
        return cost_of(self.score)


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
            ScoreBox(
                s,
                getattr(stats, s),
                getattr(stats, f"{s}_initial"),
                rolls.get(s),
                self.tested_against(s),
            )
            for s in Score
        ]

    def tested_against(self, score: Score) -> int:
        """G9, and G11's option."""
        if score == Score.SKILL and self.character.campaign.options.gear_on_skill_checks:
            return self.build.in_hand.standard_skill.value
        return self.stats.gauge(score).current

    @property
    def meals(self) -> list[Possession]:
        return [row for row in self.possessions if row.item.meets == Need.FOOD]

    @property
    def meal_count(self) -> int:
        return sum(row.quantity for row in self.meals)

    @property
    def hours_until_meal(self) -> int:
        return hours_until_meal(self.character.clock, self.stats.last_meal)

    @property
    def can_be_healed(self) -> bool:
        gauge = self.stats.gauge(Score.LIFE)
        return gauge.current < gauge.ceiling

    @property
    def potions(self) -> list[Possession]:
        return [
            r for r in self.possessions if getattr(r.item, "restores", None) and not r.item.meets
        ]

    @cached_property
    def trail(self) -> list[str]:
        return list(self.character.trail.values_list("number", flat=True))

    @cached_property
    def bookmarks(self) -> list[Bookmark]:
        return list(self.character.bookmarks.defer("saved"))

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
            adjustments=stats.adjustments,
        )

    @cached_property
    def faith(self) -> FaithLevel:
        return level_of(self.stats.faith, tables.faith_levels(self.character.campaign))

    @cached_property
    def faith_course(self) -> list[int]:
        """Faith before its first move, and after each."""
        moves = list(self.character.faith_moves.values_list("change", flat=True))
        return list(accumulate(moves, initial=self.stats.faith - sum(moves)))

    def uses_left(self, gift: CharacterGift) -> int | None:
        """Today (C17). Faith sets no limit on a power that is not divine."""
        if gift.source != Source.DIVINE:
            return None
        allowed = 0 if self.faith.gift_modifier is None else self.faith.gift_uses
        return max(0, allowed - gift.uses * (gift.day == day_of(self.character.clock)))

    def gift_roll(self, gift: CharacterGift) -> Derived:
        """C17."""
        modifier = (self.faith.gift_modifier or 0) * (gift.source == Source.DIVINE)
        return self.attribute_roll(Attribute(gift.attribute), Part(self.faith.name, modifier))

    def counter_roll(self, attribute: Attribute, against: str) -> Derived:
        """C19, C32."""
        faith = Part(self.faith.name, self.faith.resistance_modifier)
        return self.attribute_roll(attribute, *self.build.resistance(against), faith)

    def attribute_roll(self, attribute: Attribute, *parts: Part) -> Derived:
        base = rating(attribute.label, self.build.attribute(attribute).value)
        return base.plus(*parts).at_least(PIPS_PER_DIE)

    @property
    def gift_lines(self) -> list[tuple[CharacterGift, Derived, int | None]]:
        return [(gift, self.gift_roll(gift), self.uses_left(gift)) for gift in self.gifts]

    @property
    def illusion_left(self) -> int:
        """Square feet; a new day brings them back (C31)."""
        today = self.stats.illusion_day == day_of(self.character.clock)
        return max(0, self.build.illusion - self.stats.illusion_used * today)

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

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        return self.build.attacks

    @property
    def without_ammunition(self) -> list[Attack]:
        return [attack for attack in self.attacks if attack.shots == 0]

    @property
    def idle_shield(self) -> Possession | None:
        """One that is worn while the weapon in hand leaves no hand for it (C22)."""
        shields = (row for row in self.possessions if row.equipped and row.item.slot == Slot.SHIELD)
        shield = next(shields, None)
        return shield if shield and self.build.in_hand.hands > 1 else None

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
