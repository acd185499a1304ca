"""Stopping Haven is prompt and leaves its data whole, and nothing is restored under it."""

import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.group import Group
from tests.haven.server import HAVEN, Browser, Stream, free_port, haven, serving, start_post
from tests.hosting.test_backups import RELEASED

CLUB = RELEASED / "1.1" / "site.zip"
# The tests may themselves be run under `nohup`, which their servers would inherit.
HEEDING_HANGUPS = [
    *HAVEN[:-1],
    f"import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); {HAVEN[-1]}",
]
SLOW_TO_STOP = [
    *HAVEN[:-1],
    "import time; from granian.server import Server; shutdown = Server.shutdown; "
    f"Server.shutdown = lambda self: (time.sleep(2), shutdown(self)); {HAVEN[-1]}",
]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_stop_the_database_file_alone_has_everything(tmp_path, number, new_site):
    with serving(new_site(), free_port(), "--workers", "2", command=HEEDING_HANGUPS) as server:
        Browser(server.url).surprise("gamebook")
        # A program that has the database open keeps SQLite from tidying up by itself.
        with closing(sqlite3.connect(tmp_path / "haven.sqlite3")) as reader:
            reader.execute("SELECT count(*) FROM characters_character").fetchall()
            os.killpg(server.process.pid, number)
            assert server.process.wait(60) == 0
            shutil.copy(tmp_path / "haven.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT count(*) FROM characters_character").fetchall() == [(1,)]
    assert "Traceback" not in server.log.read_text()


def test_a_stop_that_ends_the_workers_first_is_no_failure(new_site):
    with serving(new_site(), free_port(), command=SLOW_TO_STOP) as server:
        os.killpg(server.process.pid, signal.SIGTERM)
        assert server.process.wait(60) == 0


def test_ctrl_c_ends_streams_and_stalled_posts_without_waiting_for_them(own_server):
    group = Group("gamebook")
    stalled = start_post(own_server)
    stream = Stream(own_server, group.player, f"{group.url}events/")
    version = stream.next()

    os.killpg(own_server.process.pid, signal.SIGINT)

    # A worker that had to be killed would have cut both off without a word.
    assert stalled.recv(12) == b"HTTP/1.1 503"
    assert stream.response.read() in (b"\n", f"\ndata: {version}\n\n".encode())
    assert own_server.process.wait(60) == 0


def test_under_nohup_a_closed_terminal_does_not_stop_it(new_site):
    with serving(new_site(), free_port(), command=["nohup", *HAVEN]) as server:
        workers = server.children()
        os.killpg(server.process.pid, signal.SIGHUP)
        for _ in range(50):
            assert Browser(server.url).read("/healthz") == "ok"
        assert server.children() == workers


RUNSERVER = [
    sys.executable,
    "-c",
    "import sys, haven.cli; haven.cli.manage(['', 'runserver', '--noreload', sys.argv[2]])",
]


def test_a_restore_is_refused_while_a_server_runs(tmp_path, empty_database, new_site):
    restore = (tmp_path, "restore", CLUB, "--overwrite")
    with serving(new_site(), free_port(), **empty_database) as server:
        guest = Browser(server.url)
        sheet = guest.surprise("gamebook")

        result = haven(*restore, **empty_database)

        assert result.returncode == 1
        assert "Haven is running on this database" in result.stderr
        assert "Gamebook hero" in guest.read(sheet)
    assert haven(*restore, **empty_database).returncode == 0


def test_a_restore_is_refused_under_runserver_too(tmp_path, new_site):
    with serving(new_site(), free_port(), command=RUNSERVER):
        result = haven(tmp_path, "restore", CLUB, "--overwrite")
    assert "Haven is running on this database" in result.stderr
