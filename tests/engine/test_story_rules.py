"""The odds of a fight under an adventure's rules."""

import pytest

from rules.engine.fight.start import unrolled_fight
from rules.engine.fight.story_rules import StoryRules
from rules.engine.odds.forecast import Forecast
from rules.engine.options import Options
from rules.engine.terms import SystemName
from tests.engine.table import ORC, RESULTS, SWORD, encounter, foe, hero


def odds(fighter, against, system, **rules):
    story = StoryRules(**rules) if rules else None
    state = unrolled_fight([fighter], against, SystemName(system), RESULTS, Options(), (), story)
    return Forecast(state).odds()


@pytest.mark.parametrize("system", ["standard", "hybrid"])
def test_a_change_to_skill_has_the_exact_odds_of_a_hero_with_that_skill(system):
    against = encounter(foe(skill=9))
    changed = odds(hero(SWORD, skill=10), against, system, skill=-2)
    assert changed.exact
    assert changed.win == pytest.approx(odds(hero(SWORD, skill=8), against, system).win)


def test_unarmed_has_the_odds_of_a_hero_with_no_weapon():
    against = encounter(foe())
    unarmed = odds(hero(SWORD), against, "standard", unarmed=True)
    assert unarmed.win == pytest.approx(odds(hero(), against, "standard").win)


def test_a_fight_that_ends_early_is_estimated():
    """Four rounds are enough only if all four hit for 3, each on 21 of 36."""
    early = odds(hero(SWORD), ORC, "alternative", ends_after=4)
    assert not early.exact
    assert early.win == pytest.approx((21 / 36) ** 4, abs=0.035)
    assert early.win + early.broken_off == pytest.approx(1)
