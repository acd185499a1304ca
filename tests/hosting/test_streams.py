"""A group's pages are told of each change through a stream, whichever server made it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.access import seat_versions
from rules.models import Campaign
from tests.group import Group, signed_in_visitor
from tests.haven.server import Browser, Stream, free_port, serving, sharing_the_database
from tests.pages import Visitor


@pytest.fixture
def group(server):
    return Group("gamebook")


def stream_for(server, group, visitor):
    return Stream(server, visitor, f"{group.url}events/")


def version_of(group):
    return str(Campaign.objects.get(pk=group.campaign.pk).version)


def test_a_move_reaches_a_phone_through_another_server(server, group, tmp_path):
    url = group.start_fight(name="Troll", life_points=99)
    stream = stream_for(server, group, group.fellow)
    assert stream.response.headers["Content-Type"] == "text/event-stream"
    before = stream.next()
    assert before == version_of(group)

    (folder := tmp_path / "other").mkdir()
    with serving(folder, free_port(), **sharing_the_database(folder)) as other:
        Visitor(Browser(other.url), group.player.user).do(url, "choose", choice="fight")

    assert stream.next(other_than=before) == version_of(group)


def test_an_idle_stream_repeats_itself(server, group):
    stream = stream_for(server, group, group.player)
    assert [stream.next(), stream.next()] == [version_of(group)] * 2


def test_a_removed_players_stream_ends_and_the_others_go_on(server, group):
    leaving, staying = (stream_for(server, group, each) for each in (group.player, group.fellow))
    before = leaving.next()
    seat = group.campaign.members.get(user=group.player.user)

    group.referee.do(group.url, "remove", player=seat.pk)

    assert leaving.next(other_than=before) == "gone"
    assert leaving.next() is None
    assert staying.next(other_than=before) == version_of(group)


def test_a_stranger_gets_no_stream(server, group):
    stream = stream_for(server, group, signed_in_visitor())
    assert stream.response.status == 404


def test_many_streams_hinder_nobody(server, group):
    streams = [stream_for(server, group, group.player) for _ in range(300)]
    (before,) = {stream.next() for stream in streams}

    referee = Visitor(Browser(server.url), group.referee.user)
    referee.do(group.url, "money", who=[group.ann.pk], amount=5)

    assert {stream.next(other_than=before) for stream in streams} == {version_of(group)}


def test_one_query_serves_every_phone(db):
    groups = [Group("gamebook"), Group("gamebook")]
    seats = {(g.campaign.pk, each.user.pk) for g in groups for each in (g.player, g.fellow)}
    with CaptureQueriesContext(connection) as queries:
        assert seat_versions(seats).keys() >= seats
    assert len(queries) == 1


def test_without_the_front_a_page_is_told_not_to_ask_again(gamebook_group):
    assert gamebook_group.player.get(f"{gamebook_group.url}events/").status_code == 204
