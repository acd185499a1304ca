"""A step stores only what it changed, and still gives the whole state before it."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.services.journal import Author
from combat.models import Fight, Step
from combat.services import fights, refereeing
from rules.engine.differences import apply_edits, edits_between
from rules.engine.fight import driver
from rules.engine.fight.choices import Tactics
from tests.group import Group

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.none() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
)
RECORDS = st.dictionaries(KEYS, VALUES)


@given(RECORDS, RECORDS)
def test_edits_turn_one_value_into_the_other(old, new):
    edited = deepcopy(old)
    apply_edits(edited, list(edits_between(old, new)))
    assert edited == new


def play(system, moves=12):
    """Returns the fight, and its stored state after each step."""
    group = Group("crusaders" if system == "crusaders" else "gamebook")
    if system == "crusaders":
        group.start_fight(2, hit_points=90, damage="1D-3")
    else:
        group.set(combat_system=system)
        group.start_typed_fight(
            name="Troll", life_points=90, skill=1, damage=1, hit_up_to=3, hero_loses=1
        )
    states = [group.fight.state]
    while len(states) < moves and not group.fight.outcome:
        fight = group.fight
        choice = fight.state.suggest(driver.open_prompts(fight.state)[0], Tactics())
        fights.make_choice(fight, Author(group.referee.user), choice)
        states.append(group.fight.state)
    return group.fight, states


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["standard", "alternative", "hybrid", "crusaders"])
def test_each_step_gives_the_state_before_it_and_undo_returns_there(system):
    fight, states = play(system)
    assert fight.state.system == system
    assert [step.before for step in fight.steps.all()] == [None, *states[:-1]]
    assert not fight.steps.filter(before__isnull=False).exists()
    for state in reversed(states[:-1]):
        refereeing.undo_move(Fight.objects.get(), Author(fight.campaign.referee))
        assert Fight.objects.get().state == state


@pytest.mark.django_db
def test_steps_that_hold_a_whole_state_mix_with_the_others():
    fight, states = play("standard", moves=5)
    Step.objects.filter(pk=fight.steps.all()[2].pk).update(before=states[1], edits=None)
    assert [step.before for step in fight.steps.defer("before", "edits")] == [None, *states[:-1]]
