"""A Gamebook hero's sheet."""

from dataclasses import dataclass
from functools import cached_property

from characters.models import (
    HeroStats,
    Possession,
    Section,
)
from characters.services.base_sheet import BaseSheet
from rules.engine.checks import chance_below, cost_of
from rules.engine.derived import Derived
from rules.engine.dice import Roll
from rules.engine.fight.gamebook import GamebookFighter, fighter_from_hero
from rules.engine.hero import COUNTED_IN, Hero
from rules.engine.items import Need
from rules.engine.recovery import hours_until_meal
from rules.engine.terms import Score
from rules.engine.words import percent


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
    LIFE_LABEL = "Life Points"
    SHOP_RULE = "G8"
    WAYS_BACK = "undo or a bookmark"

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
                score=score,
                current=getattr(stats, score),
                initial=getattr(stats, f"{score}_initial"),
                roll=rolls.get(score),
                tested_against=self.tested_against(score),
            )
            for score in Score
        ]

    @property
    def fighting_numbers(self) -> dict[str, Derived]:
        """The numbers that count in the campaign's combat system, by label."""
        return self.build.numbers_in(self.character.campaign.fight_system)

    @property
    def numbers_in_other_systems(self) -> dict[str, dict[str, Derived]]:
        others = (each for each in COUNTED_IN if each != self.character.campaign.fight_system)
        return {system.label: self.build.numbers_in(system) for system in others}

    def tested_against(self, score: Score) -> int:
        """The number to roll under (G9). By option, gear's bonus counts towards Skill (G11)."""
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
            row
            for row in self.possessions
            if getattr(row.item, "restores", None) and not row.item.meets
        ]

    @cached_property
    def trail(self) -> list[str]:
        return [row.number for row in self._rows(Section)]

    @property
    def life(self) -> int:
        return self.stats.life

    @property
    def max_life(self) -> int:
        return self.stats.life_initial

    @property
    def dead(self) -> bool:
        return self.stats.dead

    def as_fighter(self, fighter_id: str) -> GamebookFighter:
        return fighter_from_hero(
            self.build,
            id=fighter_id,
            name=self.character.name,
            life=self.life,
            max_life=self.max_life,
            strength=self.stats.strength,
            psi=self.stats.psi,
            conditions=self.character.conditions,
        )
