import os
import signal
import socket

import pytest

from tests.haven.server import Browser, Server, free_port, haven, serving
from tests.pages import Visitor, text_of

HTTPS = {"HAVEN_URL": "https://haven.example.org"}


def test_a_fight_is_played_through_two_servers(tmp_path, empty_database, new_site):
    """On PostgreSQL they start together, and have no folder or key in common."""
    folders = [tmp_path / "one", tmp_path / ("two" if empty_database else "one")]
    for folder in folders:
        folder.mkdir(exist_ok=True)
    if not empty_database:
        new_site(folders[0].name)
    servers = [Server(folder, free_port(), **empty_database) for folder in folders]
    try:
        for server in servers:
            server.wait()
        one, two = (Visitor(Browser(server.url)) for server in servers)
        arena = f"{one.client.surprise('gamebook')}fight/"
        two.client.cookies = one.client.cookies
        rat = {"name": "Rat", "count": 1, "skill": 0, "life_points": 9, "damage": 1}
        fight = two.post(arena, one.form(arena, "typed") | rat).url
        for _ in range(200):
            page = one.read(fight)
            if "Victory" in page or "Defeat" in page:
                break
            form = one.form(fight, "choose") | {
                "choice": "strike" if "How hard" in page else "fight"
            }
            assert two.client.post(fight, form).status_code == 302
            assert "already gone through" in text_of(one.post(fight, form))
            assert one.client.post(fight, form | {"submission": "another"}).status_code == 422
            one, two = two, one
        assert "Back to the sheet" in two.read(fight)
    finally:
        for server in servers:
            server.kill()


def test_workers_do_not_outlive_a_killed_server(new_site):
    with serving(new_site(), free_port(), "--workers", "2") as server:
        os.kill(server.process.pid, signal.SIGKILL)
        server.wait_until_gone()


def test_the_deployment_check_is_clean(tmp_path, empty_database):
    result = haven(
        tmp_path, "check", "--deploy", "--fail-level", "WARNING", **HTTPS | empty_database
    )
    assert result.stderr == ""
    assert result.stdout == "System check identified no issues (0 silenced).\n"


def test_behind_an_https_proxy(new_site):
    proxied = {
        "Host": "haven.example.org",
        "X-Forwarded-Proto": "https",
        "Origin": HTTPS["HAVEN_URL"],
    }
    with serving(new_site(), free_port(), **HTTPS) as server:
        browser = Browser(server.url)
        assert browser.get("/rules/")["Location"] == "https://haven.example.org/rules/"
        made = browser.post("/characters/new/", {"game": "gamebook"}, headers=proxied)
    assert made["Location"] == "/characters/1/"
    assert all("Secure" in cookie for cookie in made.headers.get_all("Set-Cookie"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HAVEN_URL", "haven.example.org"),
        ("HAVEN_DATABASE_URL", "mysql://me:secret@db/haven"),
        ("HAVEN_URL", "https://haven.example.org:abc"),
        ("HAVEN_URL", "https://haven.example.org?x=1"),
        ("HAVEN_URL", "https://me:secret@haven.example.org"),
        ("HAVEN_SIGN_UP", "maybe"),
        ("HAVEN_PROXIES", "one"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, name, value):
    result = haven(tmp_path, **{name: value})
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert name in result.stderr
    assert "secret" not in result.stderr


@pytest.mark.parametrize("command", [("--port", "{port}"), ("backup", "{folder}/file"), ("demo",)])
def test_an_unreachable_database_gets_one_line(tmp_path, command):
    pytest.importorskip("psycopg")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://me:secret@127.0.0.1:{closed.getsockname()[1]}/haven"
        words = (word.format(port=free_port(), folder=tmp_path) for word in command)
        result = haven(tmp_path, *words, HAVEN_DATABASE_URL=url)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert result.stderr.startswith("Haven cannot use its database")
    assert "secret" not in result.stderr


def test_the_public_address_may_be_ipv6(new_site):
    with serving(new_site(), free_port(), HAVEN_URL="http://[2001:db8::5]:8000") as server:
        assert (
            Browser(server.url).get("/", headers={"Host": "[2001:db8::5]:8000"}).status_code == 200
        )


def test_a_file_that_is_no_database_gets_one_line(tmp_path):
    (tmp_path / "haven.sqlite3").write_text("Not a database. " * 100)
    result = haven(tmp_path, "--port", free_port())
    assert result.stderr == "Haven cannot use its database: file is not a database\n"


def test_the_owner_can_be_made_before_the_first_start(tmp_path):
    flags = ("--noinput", "--username", "keeper")
    assert haven(tmp_path, "createsuperuser", *flags).returncode == 0
    assert (tmp_path / "haven.sqlite3").stat().st_mode & 0o077 == 0
