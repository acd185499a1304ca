"""On a full disk, reading and exporting go on, and a write says why it failed."""

import json
import resource

import pytest
from django.db import connection

from tests.characters.helpers import code_of, fresh
from tests.factories import CampaignFactory, FightFactory, HeroFactory
from tests.haven.server import Browser
from tests.pages import text_of

NO_ROOM = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$
"""


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture
def fill_disk(server):
    """On SQLite the workers may write to no file. PostgreSQL is made to give its own error."""

    def limit_files(size):
        for pid in server.children():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def fill():
        if connection.vendor == "sqlite":
            return limit_files(0)
        cursor = connection.cursor()
        cursor.execute(NO_ROOM)
        for table in connection.introspection.table_names():
            cursor.execute(
                f"CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON {table} "
                "FOR EACH ROW EXECUTE FUNCTION no_room()"
            )
        return None

    def empty():
        if connection.vendor == "sqlite":
            return limit_files(resource.RLIM_INFINITY)
        return connection.cursor().execute("DROP FUNCTION IF EXISTS no_room CASCADE")

    fill.empty = empty
    yield fill
    empty()


def test_reading_printing_and_exporting_go_on(remote_player, fill_disk):
    """The session has not been renewed today, so each of these tries to save it."""
    hero = HeroFactory(owner=remote_player.user)
    campaign = CampaignFactory(referee=remote_player.user)
    fight = FightFactory(characters=[HeroFactory(owner=remote_player.user)])
    sheet, browser = hero.get_absolute_url(), remote_player.client
    fill_disk()

    assert "Aldric" in browser.read(sheet)
    assert json.loads(browser.read(f"{sheet}export/"))["character"]["name"] == "Aldric"
    assert browser.get(f"{sheet}sheet.pdf").content.startswith(b"%PDF")
    assert browser.get("/accounts/export/").content.startswith(b"PK")
    assert "Goblin" in browser.read(f"/admin/combat/gamebookfoe/?rulebook={campaign.rulebook_id}")
    assert "Chance to win" in browser.read(f"{fight.get_absolute_url()}odds/")
    assert browser.read("/healthz") == "ok"


def test_a_write_names_the_disk_and_works_once_there_is_room(server, remote_player, fill_disk):
    hero = HeroFactory(owner=remote_player.user)
    shop = f"/characters/{hero.pk}/shop/"
    form = remote_player.form(shop, "buy") | {"item": code_of(hero, "Meal"), "quantity": 1}
    fill_disk()

    for reply in (
        remote_player.post(shop, form),
        Browser(server.url).post("/accounts/login/", {"username": "ann", "password": "guess"}),
        Browser(server.url).post("/characters/new/", {"game": "gamebook"}),
    ):
        assert reply.status_code == 507
        assert "The server's disk is full, so nothing was saved." in text_of(reply)
    assert fresh(hero).money == 100

    fill_disk.empty()
    assert "Bought Meal" in text_of(remote_player.post(shop, form))
