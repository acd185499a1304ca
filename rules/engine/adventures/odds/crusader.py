"""A C&K character, for the odds."""

from msgspec.structs import replace

from rules.engine import effects
from rules.engine.adventures.odds.adventurers import DONE, LIFE, ModelAdventurer
from rules.engine.adventures.steps import Test
from rules.engine.background import RESISTED
from rules.engine.checks import Verdict
from rules.engine.codes import PIPS_PER_DIE, DieCode, code_of
from rules.engine.crusader import Crusader
from rules.engine.derived import Part
from rules.engine.faith import level_of
from rules.engine.fight.fighter import Fighter
from rules.engine.items import Supply
from rules.engine.limits import MAX_LEVEL, MAX_SCORE
from rules.engine.names import find_name
from rules.engine.odds.branching import EveryTotal, spread_of
from rules.engine.recovery import (
    CRUSADER_REST,
)
from rules.engine.systems.crusaders.fighters import fighter_from_crusader
from rules.engine.terms import Attribute

FAITH, LEVEL = 1, 2


class ModelCrusader(ModelAdventurer):
    """A character with no skill and no gift, whose attributes are all alike."""

    REST_HOURS, DIES_IN_DEFEAT = CRUSADER_REST, False

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def build(self) -> Crusader:
        assert self.stock.crusader
        return replace(self.stock.crusader, level=self.sheet.scores[LEVEL])

    @property
    def most_life(self) -> int:
        return self.build.hit_points.value

    def score(self, name: str) -> int:
        places = {"life": LIFE, "faith": FAITH, "level": LEVEL}
        if name in places:
            return self.sheet.scores[places[name]]
        return self.sheet.money if name == "money" else self.build.attribute(Attribute(name)).value

    def descriptions(self) -> list[str]:
        return [*super().descriptions(), self.build.race.name]

    def can_test(self, subject: str) -> bool:
        return True

    def stand_ins(self) -> list[str]:
        return []

    def test(self, test: Test, subject: str) -> tuple[Verdict, str]:
        if find_name(subject, self.stock.gifts):
            return Verdict.FAILURE, DONE
        named = find_name(subject, map(str, Attribute))
        pips = self.score(Attribute.PERCEPTION if test.resists else named or Attribute.CHARISMA)
        if test.resists:
            pips += level_of(self.score("faith"), self.stock.faith_levels).resistance_modifier
        code = code_of(max(PIPS_PER_DIE, max(PIPS_PER_DIE, pips) + test.modifier))
        against = test.against if isinstance(test.against, int) else self._total(test.against)
        passes = sum(
            chance for total, chance in spread_of(code.dice) if total + code.pips > against
        )
        fails = sum(
            chance for total, chance in spread_of(code.dice) if total + code.pips <= against
        )
        return self.picker.pick(((Verdict.SUCCESS, passes), (Verdict.FAILURE, fails))), DONE

    def fighter(self, system: str, foe: str, life: int) -> Fighter:
        build = replace(self.build, kit=self.stock.kit_of(self.sheet.pack))
        perception = build.attribute(Attribute.PERCEPTION)
        faith = level_of(self.score("faith"), self.stock.faith_levels)
        resisting = perception.plus(Part(faith.name, faith.resistance_modifier))
        return fighter_from_crusader(
            build,
            id="hero",
            name="Hero",
            life=life,
            perception=perception,
            counter_rolls=dict.fromkeys(RESISTED, resisting.at_least(PIPS_PER_DIE)),
        )

    def _apply_own(self, effect: effects.Effect) -> None:
        life, faith, level = self.sheet.scores
        match effect:
            case effects.ChangeHitPoints(points):
                self.set_score(LIFE, max(0, min(self.most_life, life + points)))
            case effects.ChangeFaith(points) if abs(faith + points) <= MAX_SCORE:
                self.set_score(FAITH, faith + points)
            case effects.GainLevel() if level < MAX_LEVEL:
                self._set(scores=(life + self.build.recovery, faith, level + 1))

    def _rest(self, rests: int) -> None:
        self._apply_own(effects.ChangeHitPoints(rests * self.build.recovery))

    def _is_unwasted(self, number: int) -> bool:
        item, life = self.stock.items[number], self.sheet.scores[LIFE]
        heals = item.heals if isinstance(item, Supply) and item.usable else None
        return heals is not None and life + heals.highest <= self.most_life

    def _use_up(self, number: int) -> None:
        super()._use_up(number)
        if heals := getattr(self.stock.items[number], "heals", None):
            self._apply_own(effects.ChangeHitPoints(self._total(heals)))

    def _total(self, code: DieCode) -> int:
        return EveryTotal(self.picker).roll(code).total
