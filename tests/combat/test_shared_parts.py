"""A table's phones share one drawing of a fight, and each still sees what is theirs to see."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.services.journal import Author, character_change
from tests.characters.helpers import fresh
from tests.group import Group, fighter_id_of
from tests.pages import select

OGRE = {"name": "Ogre", "skill": 9, "life_points": 877, "damage": 1}


@pytest.fixture
def group(db):
    return Group("gamebook")


def reads_steps(visitor, url):
    with CaptureQueriesContext(connection) as queries:
        visitor.read(url)
    return any("combat_step" in query["sql"] for query in queries)


def test_the_second_phone_does_not_read_the_fights_steps_again(group):
    # Then the referee's own page draws nothing for the players.
    group.set(hide_foes=True)
    url = group.start_typed_fight(**OGRE)
    for modifier in (1, 2):
        group.referee.do(url, "modifier", who="foe0", modifier=modifier)
        assert reads_steps(group.player, url)
        assert not reads_steps(group.fellow, url)


def test_what_the_referee_has_just_seen_is_not_shown_to_a_player(group):
    group.set(hide_foes=True)
    url = group.start_typed_fight(**OGRE)
    for _ in range(2):
        assert "877" in group.referee.read(url)
        assert "877" not in group.player.read(url)


def test_each_player_picks_their_own_target(group):
    url = group.start_typed_fight(**OGRE, count=2)
    for visitor, character in ((group.player, group.ann), (group.fellow, group.bob)):
        cards = [each.attributes["id"] for each in select(visitor.get(url), "label.target")]
        assert cards == [f"{foe}-for-{fighter_id_of(character)}" for foe in ("foe0", "foe1")]


def test_a_move_that_is_undone_goes_from_every_phone(group):
    url = group.start_typed_fight(**OGRE)
    group.referee.do(url, "modifier", who="foe0", modifier=1)
    assert "now has a modifier" in group.player.read(url)
    group.referee.do(url, "undo")
    assert "now has a modifier" not in group.player.read(url)


def test_hybrids_board_has_no_next_ratio_when_the_sheets_leave_nobody_standing(group):
    group.set(combat_system="hybrid")
    url = group.start_fight(without=group.bob, **OGRE)
    assert "The next ratio" in group.player.read(url)
    ann = fresh(group.ann)
    with character_change(ann, Author(group.referee.user), "by_hand") as change:
        change.update(ann.hero, life=0)
    page = group.player.read(url)
    assert "Combat Results Table" in page
    assert "The next ratio" not in page
