"""Who controls a fighter is apart from their side: one without a sheet can join the party."""

from itertools import cycle, islice

import pytest
from msgspec.structs import replace

from characters.services.journal import Author
from combat.services import refereeing
from combat.services.loaded_fight import LoadedFight
from rules.engine import rulings
from rules.engine.dice import RandomDice
from rules.engine.fight.choices import Controller
from rules.engine.fight.driver import open_prompts
from tests.group import Group, fighter_id_of

pytestmark = pytest.mark.django_db


def add_hireling(group):
    """Bring in a copy of Ann that has no sheet."""
    ann = group.fight.state.fighter(fighter_id_of(group.ann))
    hireling = replace(ann, id="hireling", name="Hireling")
    refereeing.apply_ruling(
        group.fight, Author(group.referee.user), rulings.bring_in_hero, hireling
    )


@pytest.fixture(params=["standard", "hybrid", "crusaders"])
def group(request, monkeypatch):
    faces = cycle([3, 4, 2])
    monkeypatch.setattr(RandomDice, "throw", lambda _, count, *args: list(islice(faces, count)))
    if request.param == "crusaders":
        group = Group("crusaders")
        group.start_fight(name="Troll", hit_points=500, melee="1D", damage="1D")
    else:
        group = Group("gamebook")
        group.set(combat_system=request.param)
        group.start_fight(name="Troll", skill=10, life_points=500, damage=1)
    add_hireling(group)
    return group


def play_a_move(group):
    fight = group.fight
    prompt = open_prompts(LoadedFight(fight).state)[0]
    url = f"{fight.get_absolute_url()}?as={prompt.actor}"
    group.referee.do(url, "choose", actor=prompt.actor, choice=prompt.actions[0].value)
    return prompt.actor


def play_three_rounds(group):
    """Return the fighters for whom a person was asked to choose."""
    asked = set()
    for _ in range(60):
        asked.add(play_a_move(group))
        if group.fight.state.round > 3:
            return asked
    raise AssertionError("The fight is stuck.")


def test_each_fighter_has_a_controller(group):
    loaded = LoadedFight(group.fight)
    assert {fighter.name: loaded.controller_of(fighter) for fighter in loaded.state.fighters} == {
        "Ann": Controller.PLAYER,
        "Bob": Controller.PLAYER,
        "Hireling": Controller.HAVEN,
        "Troll": Controller.HAVEN,
    }


def test_haven_plays_the_hireling_and_everyone_sees_the_fight(group):
    asked = play_three_rounds(group)

    assert asked == {fighter_id_of(group.ann), fighter_id_of(group.bob)}
    assert "Hireling" in group.player.read(group.fight.get_absolute_url())


def test_a_referee_who_plays_the_foes_plays_the_hireling_too(group):
    refereeing.set_referee_plays_foes(group.fight, Author(group.referee.user), plays=True)
    assert "hireling" in play_three_rounds(group)


def test_a_move_is_undone_with_the_hireling_in_the_fight(group):
    before = group.fight.state
    play_a_move(group)
    assert group.fight.state != before

    refereeing.undo_move(group.fight, Author(group.referee.user))

    assert group.fight.state == before
