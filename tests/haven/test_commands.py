import json
import os
import socket
from datetime import timedelta
from io import StringIO
from unittest.mock import Mock

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client, RequestFactory
from django.utils.timezone import now

from combat.models import Fight
from haven.management.commands import serve
from haven.server import network
from tests.haven.server import Browser, free_port, haven, serving
from tests.pages import Visitor, text_of


def test_a_guest_keeps_their_character_across_a_restart(tmp_path):
    port = free_port()
    with serving(tmp_path, port) as server:
        browser = Browser(server.url)
        sheet = browser.surprise("gamebook")
    assert "createsuperuser" in (tmp_path / "server.log").read_text()
    with serving(tmp_path, port):
        assert "Gamebook hero" in Browser(server.url, browser.cookies).read(sheet)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        result = haven(tmp_path, "--port", busy.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "already in use" in result.stderr


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = haven(tmp_path / "file" / "data", "migrate")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "HAVEN_DATA_DIR" in result.stderr


def test_the_demo_can_be_signed_in_to_and_added_twice(db):
    runs = [json.loads(call_command("demo", "--json", stdout=StringIO())) for _ in range(2)]
    assert runs[0]["referee"]["password"] != runs[1]["referee"]["password"]
    player, referee = Visitor(Client()), Visitor(Client())
    assert "Gamebook hero" in text_of(player.post("/accounts/login/", runs[0]["players"][0]))
    referee.post("/accounts/login/", runs[0]["referee"])
    assert referee.client.get("/admin/").status_code == 200
    assert Fight.objects.exists()


def test_a_start_clears_sessions_that_have_ended(monkeypatch, db):
    for name in ("upgrade", "run_server"):
        monkeypatch.setattr(serve, name, Mock())
    for key, days in (("ended", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=now() + timedelta(days=days))
    call_command("serve", "--port", free_port(), stdout=StringIO())
    assert [row.pk for row in Session.objects.all()] == ["live"]


def test_lan_prints_an_address_and_a_code_for_phones(capsys, monkeypatch, db):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(serve, "own_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(serve, "_claim", lambda host, port: host)
    monkeypatch.setattr(serve, "upgrade", Mock())
    monkeypatch.setattr(serve, "run_server", run_server := Mock())
    call_command("serve", "--lan", "--port", "8123")
    printed = capsys.readouterr().out
    assert "http://192.0.2.7:8123/" in printed
    assert "█" in printed
    run_server.assert_called_once_with("0.0.0.0", 8123, 1)
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.0.2.7"])
    request = RequestFactory().get("/", headers={"host": "localhost:8123"})
    assert network.addresses_for_others(request) == ["http://192.0.2.7:8123"]


def test_foes_prints_to_an_output_that_is_not_utf8(tmp_path):
    (tmp_path / "foe.txt").write_text("Ёж: Skill 3, Stamina 2", "utf-8")
    result = haven(tmp_path, "foes", tmp_path / "foe.txt", PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert result.stdout.startswith(r"\u0401\u0436: Skill 3")
