import json
import socket
from io import StringIO

from django.core.management import call_command
from django.test import Client

from combat.models import Fight
from tests.haven.server import Browser, free_port, haven, serving
from tests.pages import Visitor, text_of


def test_a_guest_keeps_his_character_across_a_restart(tmp_path):
    port = free_port()
    with serving(tmp_path, port) as url:
        browser = Browser(url)
        sheet = browser.surprise("gamebook")
    assert "createsuperuser" in (tmp_path / "server.log").read_text()
    with serving(tmp_path, port):
        assert "Gamebook hero" in browser.read(sheet)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        result = haven(tmp_path, "--port", busy.getsockname()[1])
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "already in use" in result.stderr


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = haven(tmp_path / "file" / "data", "migrate")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "HAVEN_DATA_DIR" in result.stderr


def test_the_demo_can_be_signed_in_to_and_added_twice(db):
    runs = [json.loads(call_command("demo", "--json", stdout=StringIO())) for _ in range(2)]
    assert runs[0]["referee"]["password"] != runs[1]["referee"]["password"]
    player, referee = Visitor(Client()), Visitor(Client())
    assert "Gamebook hero" in text_of(player.post("/accounts/login/", runs[0]["players"][0]))
    referee.post("/accounts/login/", runs[0]["referee"])
    assert referee.client.get("/admin/").status_code == 200
    assert Fight.objects.exists()
