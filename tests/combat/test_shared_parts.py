"""A table's phones share one load of a fight, and each still sees what is theirs to see."""

from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.services.journal import Author, character_change
from haven.accounts.services import absorb_guest
from rules.models import Campaign
from tests.characters.helpers import fresh
from tests.group import Group, fighter_id_of, signed_in_visitor
from tests.pages import select, text_of

OGRE = {"name": "Ogre", "skill": 9, "life_points": 877, "damage": 1}


@pytest.fixture
def group(db):
    return Group("gamebook")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr("combat.access.monotonic", stopped := Mock(return_value=0))
    return stopped


def redraw(visitor, url):
    return visitor.client.get(url, headers={"HX-Request": "true"})


def queries_of_redraw(visitor, url):
    with CaptureQueriesContext(connection) as queries:
        assert redraw(visitor, url).status_code == 200
    return " ".join(query["sql"] for query in queries)


def test_the_second_phone_does_not_read_the_fight_again(group):
    url = group.start_typed_fight(**OGRE)
    for modifier in (1, 2):
        group.referee.do(url, "modifier", who="foe0", modifier=modifier)
        first, second = (queries_of_redraw(each, url) for each in (group.player, group.fellow))
        for table in ("combat_step", "combat_participant"):
            assert table in first
            assert table not in second


def test_a_move_is_drawn_for_the_other_phones_as_it_is_answered(group):
    url = group.start_typed_fight(**OGRE)
    form = group.referee.form(url, "modifier") | {"who": "foe0", "modifier": 1}
    group.referee.client.post(url, form, headers={"HX-Request": "true"})
    assert "combat_step" not in queries_of_redraw(group.player, url)
    assert "now has a modifier" in text_of(redraw(group.player, url))


def test_what_the_referee_has_just_seen_is_not_shown_to_a_player(group):
    url = group.start_typed_fight(**OGRE)
    assert "877" in text_of(redraw(group.player, url))
    group.set(hide_foes=True)
    for _ in range(2):
        assert "877" in text_of(redraw(group.referee, url))
        assert "877" not in text_of(redraw(group.player, url))
        assert "877" in group.referee.read(url)
        assert "877" not in group.player.read(url)


def test_a_fight_that_is_being_shared_is_not_shown_to_a_stranger(group, visitor):
    url = group.start_typed_fight(**OGRE)
    for address in (url, f"{url}odds/"):
        assert redraw(group.player, address).status_code == 200
        assert redraw(signed_in_visitor(), address).status_code == 404
        assert redraw(visitor, address).status_code == 404


def test_a_player_who_has_lost_their_seat_gets_no_more_redraws(group):
    url = group.start_typed_fight(**OGRE)
    assert redraw(group.player, url).status_code == 200
    group.campaign.members.filter(user=group.player.user).delete()
    assert redraw(group.player, url).status_code == 404


def test_a_change_to_a_sheet_reaches_the_next_redraw(group):
    url = group.start_typed_fight(**OGRE)
    ann = fresh(group.ann)
    full = ann.hero.life
    assert f" 3 of {full}" not in text_of(redraw(group.fellow, url))
    with character_change(ann, Author(group.referee.user), "by_hand") as change:
        change.update(ann.hero, life=3)
    assert f" 3 of {full}" in text_of(redraw(group.fellow, url))


def test_a_guest_who_signs_in_to_an_account_is_still_asked_for_their_move(group):
    url = group.start_typed_fight(**OGRE)
    assert select(redraw(group.player, url), "#choice")
    account = signed_in_visitor()
    absorb_guest(group.player.user, account.user)
    assert select(redraw(account, url), "#choice")


def test_a_write_that_takes_no_lock_reaches_the_redraws_within_ten_seconds(group, clock):
    url = group.start_typed_fight(**OGRE)
    assert "877" in text_of(redraw(group.player, url))
    Campaign.objects.filter(pk=group.campaign.pk).update(hide_foes=True)
    clock.return_value += 10
    assert "877" not in text_of(redraw(group.player, url))


def test_players_with_targets_of_their_own_share_the_steps(group):
    url = group.start_typed_fight(**OGRE, count=2)
    assert "combat_step" in queries_of_redraw(group.player, url)
    assert "combat_step" not in queries_of_redraw(group.fellow, url)


def test_each_player_picks_their_own_target(group):
    url = group.start_typed_fight(**OGRE, count=2)
    for visitor, character in ((group.player, group.ann), (group.fellow, group.bob)):
        cards = [each.attributes["id"] for each in select(redraw(visitor, url), "label.target")]
        assert cards == [f"{foe}-for-{fighter_id_of(character)}" for foe in ("foe0", "foe1")]


def test_a_move_that_is_undone_goes_from_every_phone(group):
    url = group.start_typed_fight(**OGRE)
    group.referee.do(url, "modifier", who="foe0", modifier=1)
    assert "now has a modifier" in text_of(redraw(group.player, url))
    assert "now has a modifier" in group.player.read(url)
    group.referee.do(url, "undo")
    assert "now has a modifier" not in group.player.read(url)
    assert "now has a modifier" not in text_of(redraw(group.player, url))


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


def test_only_so_many_fights_are_kept(group, monkeypatch):
    monkeypatch.setattr("combat.access.MOST_SHARED", 1)
    other = Group("gamebook")
    url, other_url = (each.start_typed_fight(**OGRE) for each in (group, other))
    redraw(group.player, url)
    redraw(other.player, other_url)
    assert "combat_participant" in queries_of_redraw(group.fellow, url)
