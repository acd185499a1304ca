"""The odds never ignore a power, a condition or an ally. Each expected chance is worked by hand."""

import pytest
from msgspec.structs import replace

from rules.engine.abilities import Condition
from rules.engine.encounters import CrusaderEncounter, one_by_one
from rules.engine.fight.start import unrolled_fight
from rules.engine.odds.forecast import Forecast
from rules.engine.options import Criticals, Options
from rules.engine.terms import SystemName
from tests.engine.table import RESULTS, SWORD, can, encounter, enemy, foe, hero, warrior, weapon

SURE = weapon("1D+50", "1D+50")


def crusaders(fighter, *foes, **options):
    against = CrusaderEncounter(name="Test", foes=foes)
    rules = Options(criticals=Criticals.OFF, **options)
    return Forecast(unrolled_fight([fighter], against, against.system, (), rules)).odds()


def alternative(fighter, against, allies=()):
    bands = one_by_one(1, hit_up_to=6, hero_loses=2, modifier=0)
    against = encounter(against, stages=bands)
    state = unrolled_fight([fighter], against, SystemName.ALTERNATIVE, RESULTS, Options(), allies)
    return Forecast(state).odds()


def is_estimate_of(odds, chance):
    return odds.final and not odds.exact and odds.win == pytest.approx(chance, abs=0.035)


def test_a_charm():
    """The foe goes first half of the time, and 2D then fails to beat 7 in 21 of 36."""
    sorcerer = enemy(abilities=can("Power: Charm (demonic), resist charm 7, charmed"))
    assert is_estimate_of(crusaders(warrior(SURE), sorcerer), 1 - 21 / 72)


def test_a_condition():
    poisoned = replace(warrior(SURE, life=2), timed=(Condition("Poisoned", 1, 2),))
    assert crusaders(poisoned, enemy()).lose == 1


def test_morale():
    """The first blow leaves a third at most, and 2D beats 10 in 3 of 36. Then the foe kills."""
    killer = enemy(life=60, melee="1D+50", damage="1D+50")
    odds = crusaders(warrior(weapon("1D+50", "1D+45")), killer, morale=True)
    assert is_estimate_of(odds, 33 / 72)


def test_regaining():
    """The foe regains all that it loses, so it cannot be beaten."""
    troll = foe(life=5, abilities=can("Regains 4", "gamebook"))
    assert alternative(hero(SWORD), troll).lose == 1


def test_an_ally():
    """The hero dies on a miss (15 in 36), and does next to nothing. The ally kills on a hit."""
    hit = 21 / 36
    odds = alternative(hero(life=2), foe(life=50), [foe(damage=50, life=999)])
    assert is_estimate_of(odds, hit * hit / (1 - hit * (1 - hit)))


def test_a_drain_of_skill_is_estimated_and_lowers_the_chance():
    def odds(text):
        wraith = encounter(foe(skill=10, damage=2, abilities=can(text, "gamebook")))
        state = unrolled_fight([hero(SWORD)], wraith, SystemName.STANDARD, (), Options())
        return Forecast(state).odds(best_play=True)

    plain, drained = odds(""), odds("Drains 3 Skill")
    assert not drained.exact
    assert drained.win < plain.win - 0.2
    assert odds("Drains 2 Psi, Gives Poisoned") == plain
    assert odds("Drains 2 Strength") == replace(plain, best_play=None)
