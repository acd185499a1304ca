"""A site from Release 1.0 gets the foes' powers, and keeps what its people made."""

import sqlite3
from contextlib import closing

import pytest

from tests.haven.server import Browser, free_port, haven, serving
from tests.hosting.test_backups import RELEASED, rewritten
from tests.pages import Visitor

SITE = RELEASED / "1.0" / "site.zip"
STARTER, CAMPAIGN = 1, 3


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The site's folder. Its owner had edited the starter's troll."""

    def edit_the_troll(rows):
        return rows.replace(b'[6,"stand_in",{}', b'[6,"stand_in",{"hit_points":"house"}')

    folder = tmp_path_factory.mktemp("upgraded")
    backup = rewritten(SITE, folder / "site", "combat.crusadersfoe.jsonl", edit_the_troll)
    assert haven(folder, "restore", backup).returncode == 0
    return folder


def test_only_the_starters_unedited_foes_change(upgraded):
    with closing(sqlite3.connect(upgraded / "haven.sqlite3")) as database:
        rows = database.execute("SELECT rulebook_id, name, abilities FROM combat_crusadersfoe")
        abilities = {(rulebook, name): text for rulebook, name, text in rows}
        encounters = database.execute("SELECT rulebook_id, name FROM combat_crusadersencounter")
        assert [row for row in encounters if "hoard" in row[1]] == [(STARTER, "The dragon's hoard")]
    assert "Fiery breath" in abilities[STARTER, "Dragon"]
    assert "Web" in abilities[STARTER, "Giant spider"]
    assert abilities[STARTER, "Troll"] == abilities[CAMPAIGN, "Dragon"] == ""
    assert (CAMPAIGN, "Giant spider") not in abilities


def test_a_waiting_fight_carries_on_and_offers_the_gifts(upgraded):
    with serving(upgraded, free_port()) as server:
        referee = Visitor(Browser(server.url))
        referee.post("/accounts/login/", {"username": "user0", "password": "a long password"})
        referee.do("/fights/1/", "withdraw", who="foe1")
        page = referee.read("/fights/1/")
    assert "Ann: Your move" in page
    assert "Use a gift or a remedy Healing" in page
