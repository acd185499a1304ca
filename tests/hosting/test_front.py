"""No request holds the site up, however slowly it is sent or read."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPResponse
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

from characters.models import Character
from haven.server import bodies
from haven.server.threads import THREADS
from tests.characters.helpers import code_of
from tests.factories import HeroFactory
from tests.haven.server import Browser, start_post

FORM = b"game=gamebook&surprise=yes&csrfmiddlewaretoken=" + b"c" * 32


def reply_on(link):
    response = HTTPResponse(link)
    response.begin()
    return response


def connections_of(server):
    if connection.vendor == "sqlite":
        # Each connection has the write-ahead log open once.
        files = (file for pid in server.children() for file in Path(f"/proc/{pid}/fd").iterdir())
        return sum(file.resolve().name.endswith("-wal") for file in files)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = %s",
            [server.log.parent.name],
        )
        return cursor.fetchone()[0]


def test_fifty_stalled_posts_hinder_nobody(server, remote_player):
    hero = HeroFactory(owner=remote_player.user)
    stalled = [start_post(server, size=len(FORM), sent=FORM[:9]) for _ in range(50)]

    # A hindered request would outlast this, for the stalled ones are kept far longer.
    remote_player.client.connection.timeout = bodies.SILENT_SECONDS / 3
    assert remote_player.client.read("/healthz") == "ok"
    shop = f"/characters/{hero.pk}/shop/"
    assert "Bought Meal" in remote_player.do(shop, "buy", item=code_of(hero, "Meal"), quantity=1)

    stalled[0].sendall(FORM[9:])
    assert reply_on(stalled[0]).status == 302


def test_phones_that_stop_reading_hinder_nobody(server):
    request = b"GET /static/bootstrap/css/bootstrap.css.map HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    links = [socket.socket() for _ in range(5 * THREADS)]
    for link in links:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        link.connect(("127.0.0.1", urlsplit(server.url).port))
        link.sendall(request * 10)
    assert all(link.recv(12) == b"HTTP/1.1 200" for link in links)

    assert Browser(server.url).read("/healthz") == "ok"


def test_a_post_that_is_cut_short_is_not_carried_out(server):
    link = start_post(server, size=len(FORM) + 10, sent=FORM)
    link.shutdown(socket.SHUT_WR)
    while link.recv(4096):
        pass

    assert Browser(server.url).read("/healthz") == "ok"
    assert not Character.objects.exists()


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    reply = reply_on(start_post(server, size=10**9))
    assert reply.status == 413
    assert "Haven takes at most 21 MB at once. Nothing was changed." in reply.read().decode()


def test_a_body_of_unstated_length_is_read_whole(server):
    link = HTTPConnection(urlsplit(server.url).netloc, timeout=30)
    headers = {
        "Cookie": f"csrftoken={'c' * 32}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    link.request("POST", "/characters/new/", iter([FORM[:9], FORM[9:]]), headers)
    assert link.getresponse().status == 302
    assert Character.objects.count() == 1


def test_an_unescaped_letter_in_a_query_is_read_as_utf8(server):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as link:
        link.sendall("GET /rules/gamebook/?q=Ёж HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert 'value="Ёж"' in reply_on(link).read().decode()


def test_a_worker_keeps_a_fixed_number_of_connections(own_server):
    with ThreadPoolExecutor(40) as phones:
        for _ in range(3):
            list(phones.map(lambda _: Browser(own_server.url).read("/healthz"), range(120)))
    # Each of two workers has its request threads and its watcher.
    assert 2 < connections_of(own_server) <= 2 * (THREADS + 1)


def read(*pieces, pause=0):
    """Give `read_body` pieces of a body that never ends."""
    left = list(pieces)

    async def receive():
        await asyncio.sleep(pause if left else 60)
        return {"type": "http.request", "body": left.pop(), "more_body": True}

    with pytest.raises(bodies.RefusedError) as refusal, ThreadPoolExecutor() as own_loop:
        own_loop.submit(asyncio.run, bodies.read_body(receive, 0, BytesIO())).result()
    return refusal.value.status


def test_a_silent_sender_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SILENT_SECONDS", 0.01)
    assert read(b"game=") == 408


def test_a_sender_who_never_finishes_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "WHOLE_SECONDS", 0.05)
    assert read(*[b"x"] * 100_000, pause=0.01) == 408


def test_a_body_of_unstated_length_is_refused_at_the_limit(settings):
    settings.MAX_REQUEST_BYTES = 9
    assert read(b"12345", b"67890") == 413
