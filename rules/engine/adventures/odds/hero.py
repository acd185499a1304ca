"""A Gamebook hero, for the odds."""

from msgspec.structs import replace

from rules.engine import effects
from rules.engine.adventures.odds.adventurers import DONE, LIFE, ModelAdventurer
from rules.engine.adventures.odds.sheets import Toll
from rules.engine.adventures.steps import Test
from rules.engine.checks import Verdict, chance_below, cost_of
from rules.engine.fight.fighter import Fighter
from rules.engine.fight.gamebook import fighter_from_hero
from rules.engine.hero import Hero
from rules.engine.items import Gear, Restores
from rules.engine.limits import MAX_SCORE
from rules.engine.names import find_name
from rules.engine.recovery import (
    HERO_REST,
    HOURS_A_DAY,
    RESTORED_BY_REST,
    Curse,
    Gauge,
)
from rules.engine.terms import Score

PLACES = {score.value: place for place, score in enumerate(Score)}
"""Where each score is among a sheet's."""
_TESTED = {score.label: score for score in (Score.SKILL, Score.STRENGTH, Score.PSI)}


class ModelHero(ModelAdventurer):
    REST_HOURS, DIES_IN_DEFEAT = HERO_REST, True

    @property
    def is_dead(self) -> bool:
        return not self.sheet.scores[LIFE]

    @property
    def most_life(self) -> int:
        return self.sheet.initials[LIFE]

    def score(self, name: str) -> int:
        if name in PLACES:
            return self.sheet.scores[PLACES[name]]
        is_money = name == "money"
        return self.sheet.money if is_money else self.sheet.initials[PLACES[name.split("_")[0]]]

    def can_test(self, subject: str) -> bool:
        return subject in _TESTED

    def stand_ins(self) -> list[str]:
        return list(_TESTED)

    def test(self, test: Test, subject: str) -> tuple[Verdict, str]:
        """Every tie is rolled again. One that changes nothing is as if it had not been rolled."""
        score = _TESTED[subject]
        while True:
            current = self.sheet.scores[PLACES[score]]
            passes = float(chance_below(current + test.modifier))
            fails = 1 - float(chance_below(current + test.modifier + 1))
            cost = min(current, cost_of(score))
            whole = 1 if cost else passes + fails
            ties = 1 - passes - fails if cost and passes + fails < 1 - 1e-9 else 0
            self.set_score(PLACES[score], current - cost)
            chances = (passes / whole, ties, fails / whole)
            verdict = self.picker.pick(tuple(zip(Verdict, chances, strict=True)))
            if verdict != Verdict.TIE:
                return verdict, DONE

    def fighter(self, system: str, foe: str, life: int) -> Fighter:
        _, psi, strength, skill = self.sheet.scores
        hero = Hero(skill=skill, kit=self.stock.kit_of(self.sheet.pack, system, foe))
        return fighter_from_hero(
            hero, id="hero", name="Hero", life=life, max_life=life, strength=strength, psi=psi
        )

    def pay(self, toll: Toll) -> None:
        super().pay(toll)
        self.set_score(PLACES[Score.STRENGTH], self.score(Score.STRENGTH) - toll.strength)
        for drained in toll.drained:
            gauge = self._gauge(drained.score)
            points = min(drained.points, gauge.current)
            self._set_gauge(drained.score, gauge.moved(-points))
            if points and drained.score == Score.SKILL:
                self._set(curses=(*self.sheet.curses, replace(drained, points=points)))

    def _apply_own(self, effect: effects.Effect) -> None:
        match effect:
            case effects.ChangeScore(score, points, limit):
                self._set_gauge(score, self._gauge(score).moved(points, limit))
            case effects.GainCurse(curse):
                self._take_curse(curse)
            case effects.Cure(name):
                for curse in [each for each in self.sheet.curses if each.cause == name]:
                    self._set(curses=tuple(each for each in self.sheet.curses if each != curse))
                    given = self._gauge(curse.score).restored(curse.points - curse.owed)
                    self._set_gauge(curse.score, given)

    def _take_curse(self, curse: Curse) -> None:
        if not find_name(curse.cause, (held.cause for held in self.sheet.curses)):
            gauge, curse = self._gauge(curse.score).under(curse)
            self._set_gauge(curse.score, gauge)
            self._set(curses=(*self.sheet.curses, curse))

    def _rest(self, rests: int) -> None:
        for score in RESTORED_BY_REST:
            self._set_gauge(score, self._gauge(score).restored())

    def _is_unwasted(self, number: int) -> bool:
        gear = self.stock.items[number]
        if not (isinstance(gear, Gear) and gear.restores):
            return False
        gauge = self._gauge(_restored_by(gear))
        is_too_soon = gear.restores == Restores.MEAL and self.sheet.hours_until_meal
        return not is_too_soon and gauge.ceiling - gauge.current >= (gear.amount or 1)

    def _use_up(self, number: int) -> None:
        super()._use_up(number)
        gear = self.stock.items[number]
        assert isinstance(gear, Gear)
        score, is_meal = _restored_by(gear), gear.restores == Restores.MEAL
        before = self._gauge(score)
        after = before.restored(gear.amount)
        if after != before and not (is_meal and self.sheet.hours_until_meal):
            self._set_gauge(score, after)
            self._set(hours_until_meal=HOURS_A_DAY if is_meal else self.sheet.hours_until_meal)

    def _gauge(self, score: Score) -> Gauge:
        sheet, place = self.sheet, PLACES[score]
        cursed = sum(curse.points for curse in sheet.curses if curse.score == score)
        return Gauge(sheet.scores[place], sheet.initials[place], cursed)

    def _set_gauge(self, score: Score, gauge: Gauge) -> None:
        place, initials = PLACES[score], self.sheet.initials
        if max(gauge.current, gauge.initial) <= MAX_SCORE:
            self.set_score(place, gauge.current)
            self._set(initials=(*initials[:place], gauge.initial, *initials[place + 1 :]))


def _restored_by(gear: Gear) -> Score:
    return Score.LIFE if gear.restores == Restores.MEAL else Score(str(gear.restores))
