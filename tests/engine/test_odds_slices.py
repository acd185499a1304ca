"""Slices of work give the same figures however they are cut, and whatever came before."""

from math import inf

import pytest
from msgspec.structs import replace

from rules.engine.odds import slices
from rules.engine.odds.slices import OddsQuestion, RecentFights, work_slice
from tests.engine.table import SWORD, Table, encounter, foe, hero


def party_fight(system, life=30, skill=14):
    heroes = [hero(SWORD, id=name) for name in ("hero", "friend")]
    state = Table.gamebook(system, heroes, encounter(foe(life=30, skill=skill))).state
    return replace(state, fighters=(*state.fighters[:2], replace(state.fighters[2], life=life)))


def rough_odds(state, **more):
    return work_slice({"key": OddsQuestion(state)}, {}, inf, roughly=True, **more)["key"]


def test_a_rough_slice_stops_once_its_figure_can_be_shown():
    state = party_fight("standard")
    odds = rough_odds(state)
    # At worst, 100 runs leave a margin of 1.96 * 0.5 / 10.
    assert odds.runs <= 100
    assert odds.margin <= 0.1
    assert work_slice({"key": OddsQuestion(state)}, {"key": odds}, inf, roughly=True) == {}


@pytest.mark.parametrize("system", ["standard", "hybrid"])
@pytest.mark.parametrize(("change", "goes_on"), [({"life": 9}, True), ({"skill": 11}, False)])
def test_a_later_move_uses_the_same_situations_unless_they_have_changed(
    system, change, goes_on, monkeypatch
):
    monkeypatch.setattr(slices, "FIRST_LOOK_SECONDS", inf)
    recent, before, after = RecentFights(), party_fight(system), party_fight(system, **change)
    rough_odds(before, recent=recent)
    earlier = recent.forecast(before).chain

    assert rough_odds(after, recent=recent) == rough_odds(after)
    assert (recent.forecast(after).chain is earlier) == goes_on


def test_the_oldest_fight_is_forgotten_first(monkeypatch):
    recent, one = RecentFights(), party_fight("standard")
    rough_odds(one, recent=recent)
    earlier = recent.forecast(one).chain
    monkeypatch.setattr(slices, "MOST_SITUATIONS", earlier.size)
    assert recent.forecast(one).chain is earlier
    recent.forecast(replace(one, fighters=one.fighters[::-1]))
    assert recent.forecast(one).chain is not earlier
