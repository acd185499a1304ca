"""A C&K character's sheet."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Self

from characters.models import (
    Character,
    CharacterGift,
    CharacterSkill,
    CrusaderStats,
    FaithMove,
    Possession,
)
from characters.services.base_sheet import BaseSheet
from rules.engine.background import RESISTED
from rules.engine.codes import PIPS_PER_DIE, parse_code
from rules.engine.crusader import Attack, Crusader
from rules.engine.derived import Derived, Part, rating
from rules.engine.errors import RuleError
from rules.engine.faith import FaithLevel, level_of
from rules.engine.gifts import Aid, GiftEffect
from rules.engine.items import Need, Slot, Supply
from rules.engine.recovery import day_of
from rules.engine.systems.crusaders.fighters import CrusaderFighter, fighter_from_crusader
from rules.engine.terms import Attribute, Source
from rules.models import Campaign
from rules.services import tables


def gift_key(gift: CharacterGift) -> str:
    """What a fight calls a gift. No possession's key is like it."""
    return f"gift:{gift.name}"


class CrusaderSheet(BaseSheet):
    NEEDS = tuple(Need)
    LIFE_LABEL = "Hit Points"
    SHOP_RULE = "C10"
    WAYS_BACK = "undo or the referee"
    PARTY_ROWS = (Possession, CharacterSkill, CharacterGift)

    @classmethod
    def for_party(cls, campaign: Campaign, characters: Iterable[Character]) -> list[Self]:
        chart = tables.faith_levels(campaign)
        sheets = super().for_party(campaign, characters)
        for sheet in sheets:
            sheet.faith = level_of(sheet.stats.faith, chart)
        return sheets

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
            skills=tuple(row.spec() for row in self._rows(CharacterSkill)),
            kit=self.kit,
            adjustments=stats.adjustments,
        )

    @cached_property
    def faith(self) -> FaithLevel:
        return level_of(self.stats.faith, tables.faith_levels(self.character.campaign))

    @cached_property
    def faith_course(self) -> list[int]:
        """The character's Faith at the start, and after each change."""
        moves = [move.change for move in self._rows(FaithMove)]
        return list(accumulate(moves, initial=self.stats.faith - sum(moves)))

    def uses_left(self, gift: CharacterGift) -> int | None:
        """The uses left today (C17), or None if it is not divine, so Faith sets no limit."""
        if gift.source != Source.DIVINE:
            return None
        allowed = 0 if self.faith.gift_modifier is None else self.faith.gift_uses
        used_today = gift.uses if gift.day == day_of(self.character.clock) else 0
        return max(0, allowed - used_today)

    def gift_roll(self, gift: CharacterGift) -> Derived:
        """The gift's attribute, plus the Faith level's modifier if the gift is divine (C17)."""
        modifier = (self.faith.gift_modifier or 0) if gift.source == Source.DIVINE else 0
        return self.attribute_roll(Attribute(gift.attribute), Part(self.faith.name, modifier))

    def counter_roll(self, attribute: Attribute, against: str) -> Derived:
        """The attribute, plus the race's resistance and the Faith level's modifier (C19, C32)."""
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
        """The square feet of illusion left today. A new day brings them all back (C31)."""
        today = day_of(self.character.clock)
        used_today = self.stats.illusion_used if self.stats.illusion_day == today else 0
        return max(0, self.build.illusion - used_today)

    @cached_property
    def gifts(self) -> list[CharacterGift]:
        return self._rows(CharacterGift)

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

    def as_fighter(self, fighter_id: str) -> CrusaderFighter:
        return fighter_from_crusader(
            self.build,
            id=fighter_id,
            name=self.character.name,
            life=self.life,
            conditions=self.character.conditions,
            perception=self.attribute_roll(Attribute.PERCEPTION),
            counter_rolls={
                kind: self.counter_roll(Attribute.PERCEPTION, kind) for kind in RESISTED
            },
            aids=(*map(self._gift_as_aid, self.gifts), *self._healing_supplies()),
        )

    def _gift_as_aid(self, gift: CharacterGift) -> Aid:
        return Aid(
            key=gift_key(gift),
            name=gift.name,
            effect=gift.effect,
            roll=self.gift_roll(gift),
            heals=parse_code(gift.heals) if gift.heals else None,
            times=self.stats.level,
            left=self.uses_left(gift),
        )

    def _healing_supplies(self) -> list[Aid]:
        return [
            Aid(
                key=own.key,
                name=item.name,
                effect=GiftEffect.HEALS,
                heals=item.heals,
                left=own.quantity,
            )
            for own in self.kit
            if isinstance(item := own.item, Supply) and item.heals and item.usable
        ]

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        return self.build.attacks

    @property
    def without_ammunition(self) -> list[Attack]:
        return [attack for attack in self.attacks if attack.shots == 0]

    @property
    def idle_shield(self) -> Possession | None:
        """The equipped shield, if a two-handed weapon leaves no hand for it (C22)."""
        shields = (row for row in self.possessions if row.equipped and row.item.slot == Slot.SHIELD)
        shield = next(shields, None)
        return shield if shield and self.build.in_hand.hands > 1 else None

    @property
    def overloaded(self) -> bool:
        """Whether the character carries more than their Strength allows (C13 A)."""
        return self.weight > self.build.carrying_limit.value

    @property
    def unusual_sizes(self) -> list[str]:
        """Which of height and weight are outside the race's range (C11)."""
        race, stats = self.build.race, self.stats
        sizes = {"height": (stats.height, race.height), "weight": (stats.weight, race.weight)}
        return [size for size, (value, usual) in sizes.items() if value and value not in usual]
