"""The real server works out odds in a process of their own, and tells the page."""

import os
import select
import signal
import sys
from pathlib import Path

import pytest

from tests.factories import FightFactory, HeroFactory, UserFactory
from tests.haven.server import Browser, free_port, serving, sharing_the_database, start_post
from tests.pages import Visitor

SPAWNING = "import multiprocessing as m, haven.cli; m.set_start_method('spawn'); haven.cli.main()"


@pytest.fixture
def server(own_server):
    return own_server


def odds_url(visitor, life=14):
    hero = HeroFactory(owner=visitor.user, gear=["Sword"], life=life)
    return f"{FightFactory(characters=[hero], foes=['Orc']).get_absolute_url()}odds/"


def read_odds(visitor, url):
    """As the page does. It takes more than one request only on a very busy machine."""
    for _ in range(20):
        if "Still working it out" not in (said := visitor.read(url)):
            return said
    raise AssertionError("The odds never came.")


def pool_processes(server):
    children = (child for worker in server.children() for child in server.children(worker))
    return [pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]


def test_the_pool_starts_on_first_use_and_at_the_lowest_priority(server, remote_player):
    url = odds_url(remote_player)
    assert pool_processes(server) == []

    stalled = start_post(server)
    assert "Chance to win 90%" in read_odds(remote_player, url)

    (pid,) = pool_processes(server)
    assert os.getpriority(os.PRIO_PROCESS, pid) == 19
    stalled.close()


def test_a_pool_that_has_died_is_replaced(server, remote_player):
    read_odds(remote_player, odds_url(remote_player))
    os.kill(*pool_processes(server), signal.SIGKILL)

    assert "Exact" in read_odds(remote_player, odds_url(remote_player, life=9))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_pool_ends_with_the_server(server, remote_player, number):
    read_odds(remote_player, odds_url(remote_player))
    pool = os.pidfd_open(*pool_processes(server))

    os.kill(server.process.pid, number)

    assert select.select([pool], [], [], 30)[0]


def test_it_all_works_where_processes_are_spawned(transactional_db, tmp_path):
    command = [sys.executable, "-c", SPAWNING]
    with serving(
        tmp_path, free_port(), command=command, **sharing_the_database(tmp_path)
    ) as server:
        player = Visitor(Browser(server.url), UserFactory())
        assert "Chance to win 90%" in read_odds(player, odds_url(player))
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0
    assert "Traceback" not in server.log.read_text()
    assert "leaked" not in server.log.read_text()
