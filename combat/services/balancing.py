"""The odds that a referee or an author sees, before any fight."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from characters.services.party import queries
from characters.services.sheets import Sheet
from combat.services.fights import unrolled_fight_maker, why_unfit
from combat.services.loaded_fight import fighter_from
from combat.services.odds_runner import OddsRunner
from rules.engine.creation import SCORE_CODES
from rules.engine.encounters import Encounter
from rules.engine.errors import RuleError
from rules.engine.fight import gamebook
from rules.engine.fight.allies import Ally
from rules.engine.hero import Hero
from rules.engine.items import Kit
from rules.engine.odds import variations
from rules.engine.odds.branching import spread_of
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion
from rules.engine.odds.variations import Variation
from rules.engine.terms import Score, SystemName
from rules.models import Campaign

PROPOSALS = 3


def party_of(campaign: Campaign, without: Collection[str] = ()) -> list[Sheet]:
    """The sheets of the characters who are fit to fight now, except for the ids in `without`."""
    sheets = queries.sheets_of(campaign, queries.present_characters(campaign))
    return [each for each in sheets if not (why_unfit(each) or str(each.character.pk) in without)]


def against_party(
    campaign: Campaign,
    sheets: list[Sheet],
    rows: Sequence[Any],
    runner: OddsRunner,
    allies: Sequence[Ally] = (),
) -> dict[Any, tuple[SystemName, Odds | None]]:
    """Map each encounter to its system and the party's odds against it.

    An encounter that lacks what its system needs is left out.
    """
    heroes = [fighter_from(sheet) for sheet in sheets]
    make_fight = unrolled_fight_maker(campaign, allies)
    states = {}
    if heroes:
        for row in rows:
            with suppress(RuleError):
                states[row] = make_fight(heroes, row.spec())
    answers = runner.ask([OddsQuestion(state) for state in states.values()])
    return {row: (s.system, odds) for (row, s), odds in zip(states.items(), answers, strict=True)}


@dataclass(frozen=True)
class Point:
    """One variation of an encounter, with its odds."""

    variation: Variation
    label: str
    odds: Odds | None

    @property
    def as_it_is(self) -> bool:
        return self.variation == Variation()


class Balance:
    """The party's odds against one encounter, and against variations of it."""

    runner: OddsRunner

    def __init__(
        self,
        campaign: Campaign,
        sheets: list[Sheet],
        encounter: Encounter,
        runner: OddsRunner,
        allies: Sequence[Ally] = (),
    ) -> None:
        self.encounter, self.runner = encounter, runner
        self.heroes = list(map(fighter_from, sheets))
        self.line_up = unrolled_fight_maker(campaign, allies)
        self.system = self.line_up(self.heroes, encounter).system
        curves = {
            "Their number": variations.numbers_for(encounter, self.system),
            "Their strength": [Variation(strength=shift) for shift in variations.STRENGTHS],
            "Their life": [Variation(life=percent) for percent in variations.LIVES],
        }
        self.points = self._points([Variation(), *(v for curve in curves.values() for v in curve)])
        self.odds = self.points[Variation()].odds
        self.curves = {
            name: [self.points[each] for each in curve] for name, curve in curves.items()
        }

    def proposals(self, wanted: float) -> list[Point]:
        """The variations whose chance to win is nearest to `wanted`; none while odds are pending.

        It varies the foes' number, then their strength, then their life, because each is a finer
        adjustment than the last.
        """

        def distance(point: Point) -> tuple[float, int]:
            """Sort by distance from `wanted`. A tie goes to the biggest change the right way."""
            if point.odds is None or point.odds.too_large:
                return 2, 0
            over = point.odds.win - wanted
            return round(abs(over), 2), point.variation.harshness * (-1 if over > 0 else 1)

        found = dict(self.points)
        best = min(self.curves["Their number"], key=distance)
        for field, values in (("strength", variations.STRENGTHS), ("life", variations.LIVES)):
            if self.runner.pending:
                return []
            tried = self._points([replace(best.variation, **{field: value}) for value in values])
            found |= tried
            best = min(tried.values(), key=distance)
        nearest = [
            point for point in sorted(found.values(), key=distance) if distance(point)[0] <= 1
        ]
        return [] if self.runner.pending else nearest[:PROPOSALS]

    def _points(self, changes: list[Variation]) -> dict[Variation, Point]:
        changes = list(dict.fromkeys(changes))
        states = (
            self.line_up(self.heroes, each.of(self.encounter, self.system)) for each in changes
        )
        answers = self.runner.ask([OddsQuestion(state) for state in states])
        return {
            each: Point(each, each.in_words(self.encounter, self.system), odds)
            for each, odds in zip(changes, answers, strict=True)
        }


class HeatMap:
    """An encounter's odds for every Skill and Life Points that a new hero can roll (G1)."""

    def __init__(
        self, campaign: Campaign, encounter: Encounter, kit: Kit, runner: OddsRunner
    ) -> None:
        skills, lives = _chances_of(Score.SKILL), _chances_of(Score.LIFE)
        make_fight = unrolled_fight_maker(campaign)
        states = {
            (skill, life): make_fight([_hero(skill, life, kit)], encounter)
            for skill in skills
            for life in lives
        }
        answers = runner.ask([OddsQuestion(state) for state in states.values()])
        odds = dict(zip(states, answers, strict=True))
        self.system = next(iter(states.values())).system
        self.lives = list(lives)
        self.rows = {skill: [odds[skill, life] for life in lives] for skill in reversed(skills)}
        known = {place: each for place, each in odds.items() if each and not each.too_large}
        self.exact = all(each.exact for each in known.values())
        self.overall = None
        if len(known) == len(odds):
            self.overall = sum(
                skills[s] * lives[life] * each.win for (s, life), each in known.items()
            )


def _chances_of(score: Score) -> dict[int, float]:
    """The chance of each value that a new hero can roll for this score."""
    code = SCORE_CODES[score]
    return {total + code.pips: chance for total, chance in spread_of(code.dice)}


def _hero(skill: int, life: int, kit: Kit) -> gamebook.GamebookFighter:
    hero = Hero(skill=skill, kit=kit)
    return gamebook.fighter_from_hero(
        hero, id="hero", name="Hero", life=life, max_life=life, strength=0
    )
