import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event
from zipfile import ZipFile

from characters.models import Character
from characters.services.journal import Author
from characters.services.portraits import set_portrait
from haven.adventures.services import drafts
from rules.services.portraits import make_portrait
from tests.adventures.helpers import FERRY, Reader, zipped
from tests.characters.helpers import code_of
from tests.factories import HeroFactory
from tests.haven.server import Browser, free_port, haven, serving, sharing_the_database
from tests.pages import attributes_of, text_of
from tests.pictures import is_red_over_blue, red_over_blue, saved

RELEASED = Path(__file__).parents[1] / "released"


def tables(file):
    with ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json"))["tables"]
        return {
            label: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{label}.jsonl").splitlines()
            ]
            for label, table in manifest.items()
        }


def refusal(result):
    assert result.returncode == 1, result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def test_a_site_moves_whole_and_its_guests_stay_signed_in(tmp_path, empty_database, new_site):
    """From SQLite to the tests' database, and back."""
    old, new, back = (tmp_path / name for name in ("old", "new", "back"))
    assert haven(new_site(old.name), "demo").returncode == 0
    with serving(old, free_port()) as server:
        guest = Browser(server.url)
        sheet = guest.surprise("crusaders")
        assert haven(old, "backup", tmp_path / "1").returncode == 0
    assert haven(new, "restore", tmp_path / "1", **empty_database).returncode == 0
    haven(new, "backup", tmp_path / "2", **empty_database)
    haven(back, "restore", tmp_path / "2")
    haven(back, "backup", tmp_path / "3")
    assert tables(tmp_path / "1") == tables(tmp_path / "2") == tables(tmp_path / "3")
    assert len(tables(tmp_path / "3")["characters.character"]) == 6
    assert tables(tmp_path / "3")["rules.logentry"]
    new.mkdir(exist_ok=True)
    with serving(new, free_port(), **empty_database) as server:
        guest = Browser(server.url, guest.cookies)
        assert "Attributes" in guest.read(sheet)
        assert guest.surprise("gamebook") == "/characters/7/"


def test_an_adventure_in_mid_play_and_a_portrait_come_back_from_a_backup(
    transactional_db, tmp_path
):
    contents = {"a.md": FERRY.replace("whispering", "![](a.jpg)"), "a.jpg": saved(red_over_blue())}
    reader = Reader(zipped(contents)).choose("Search the hut")
    draft = drafts.draft_of(reader.adventure)
    drafts.add_section(draft, reader.user, "Unpublished")
    hero = HeroFactory(owner=reader.user)
    set_portrait(hero, Author(reader.user), make_portrait(saved(red_over_blue())))
    file, new, shared = tmp_path / "backup", tmp_path / "new", sharing_the_database(tmp_path)
    assert haven(tmp_path, "backup", file, **shared).returncode == 0
    assert haven(new, "restore", file).returncode == 0
    with closing(sqlite3.connect(new / "haven.sqlite3")) as database:
        [(data,)] = database.execute("SELECT data FROM characters_portrait")
    assert is_red_over_blue(data)
    with serving(new, free_port(), HAVEN_SECRET_KEY=shared["HAVEN_SECRET_KEY"]) as server:
        browser = Browser(server.url, {"sessionid": reader.client.session.session_key})
        page = browser.get(reader.url)
        (picture,) = attributes_of(page, ".prose img", "src")
        assert "Test Psi" in text_of(page)
        earlier = f"/adventures/{draft.pk}/versions/{draft.versions.get().pk}/"
        assert "## Unpublished" in text_of(browser.get(earlier))
        assert browser.get(reader.url + picture).content.startswith(b"\xff\xd8")


def test_a_backup_taken_during_play_is_of_one_moment(server, remote_player, tmp_path):
    hero, stop = HeroFactory(owner=remote_player.user), Event()
    Character.objects.update(money=10**6)
    shop, meal = f"/characters/{hero.pk}/shop/", {"item": code_of(hero, "Meal"), "quantity": 1}

    def keep_buying():
        while not stop.is_set():
            assert "Bought Meal" in remote_player.do(shop, "buy", meal)

    (folder := tmp_path / "other").mkdir()
    with ThreadPoolExecutor() as pool:
        buying = pool.submit(keep_buying)
        result = haven(folder, "backup", tmp_path / "site", **sharing_the_database(folder))
        stop.set()
    buying.result()
    assert result.returncode == 0
    rows = tables(tmp_path / "site")
    meals = rows["characters.possession"][0]["quantity"]
    assert rows["characters.character"][0]["money"] == 10**6 - 3 * meals
    assert sum(row["kind"] == "shop" for row in rows["characters.journalentry"]) == meals


def rewritten(source, target, part, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return target


def test_damage_and_overwriting_are_refused_and_change_nothing(tmp_path, empty_database):
    good, bad = RELEASED / "1.0" / "site.zip", tmp_path / "bad"

    def restore(*arguments):
        return haven(tmp_path, "restore", *arguments, **empty_database)

    assert restore(good).returncode == 0
    haven(tmp_path, "backup", tmp_path / "before", **empty_database)
    assert "add --overwrite" in refusal(restore(good))
    assert "Cannot read" in refusal(restore(bad))
    data = good.read_bytes()
    for damaged in (b"", data[:-100], data[:9000] + bytes(20) + data[9020:]):
        bad.write_bytes(damaged)
        assert "is damaged" in refusal(restore(bad, "--overwrite"))
    rewritten(good, bad, "characters.possession.jsonl", lambda rows: rows.split(b"\n", 1)[1])
    assert "should have" in refusal(restore(bad, "--overwrite"))
    rewritten(good, bad, "manifest.json", lambda text: text.replace(b"0001_initial", b"0099_later"))
    assert "a later Haven" in refusal(restore(bad, "--overwrite"))
    haven(tmp_path, "backup", tmp_path / "after", **empty_database)
    assert tables(tmp_path / "before") == tables(tmp_path / "after")
    assert "What was here before is in" in restore(good, "--overwrite").stdout


def test_a_backup_never_replaces_another_kind_of_file(tmp_path, new_site):
    new_site()
    ZipFile(tmp_path / "photos.zip", "w").close()
    for other in ("haven.sqlite3", "photos.zip"):
        assert "left alone" in refusal(haven(tmp_path, "backup", tmp_path / other))
    assert [haven(tmp_path, "backup", tmp_path / "own").returncode for _ in range(2)] == [0, 0]


def test_a_database_that_something_else_has_used_is_left_alone(tmp_path, new_site):
    new_site()
    with sqlite3.connect(tmp_path / "haven.sqlite3") as database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'blog', '0001', '2030-01-01')")
    for command in (("restore", RELEASED / "1.0" / "site.zip"), ("--port", free_port())):
        assert "or another program" in refusal(haven(tmp_path, *command))


def test_an_upgrade_takes_a_backup_first_which_opens_in_the_new_release(tmp_path, new_site):
    """Taking back one of Django's own migrations stands in for an older release."""
    haven(new_site(), "demo")
    assert haven(tmp_path, "migrate", "admin", "0001").returncode == 0
    for _ in range(2):
        with serving(tmp_path, free_port()):
            (kept,) = (tmp_path / "backups").iterdir()
    assert haven(tmp_path / "new", "restore", kept).returncode == 0
    assert haven(tmp_path / "new", "migrate", "--check").returncode == 0
    with sqlite3.connect(tmp_path / "new" / "haven.sqlite3") as database:
        assert database.execute("SELECT count(*) FROM characters_character").fetchone() == (5,)
