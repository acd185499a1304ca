"""The order in which the front gives requests to Django."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event, get_ident
from types import SimpleNamespace

import pytest

from haven.server import threads
from haven.server.front import Front

ODDS = "/fights/1/odds/"


class Site:
    """A front before an application whose `/held/` waits to be let go."""

    def __init__(self):
        self.served, self.threads, self.release = [], set(), Event()
        self.front = Front(self.application)
        self.front.django._turns = asyncio.Semaphore(1)

    def application(self, environ, start_response):
        if environ["PATH_INFO"] == "/held/":
            assert self.release.wait(30)
        self.served.append(environ["PATH_INFO"])
        self.threads.add(get_ident())
        start_response("200 OK", [("Set-Cookie", " a=b")])
        yield from (b"one ", b"two")

    async def ask(self, path, *, hangs_up=False):
        """Returns a task that ends with the messages of the reply."""
        received, sent = asyncio.Queue(), []
        received.put_nowait({"type": "http.request", "body": b"", "more_body": False})
        if hangs_up:
            received.put_nowait({"type": "http.disconnect"})

        async def send(message):
            sent.append(message)

        async def answer():
            scope = {"method": "GET", "path": path, "query_string": b"", "http_version": "1.1"}
            await self.front(scope | {"headers": []}, received.get, send)
            return sent

        task = asyncio.create_task(answer())
        for _ in range(20):
            await asyncio.sleep(0)
        return task


def run_apart(scenario):
    """On a thread of its own, since Playwright leaves a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(scenario(Site()), 60)).result()


@pytest.fixture
def no_request_is_slow(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_SECONDS", 30)


def test_odds_wait_behind_later_requests_and_go_if_unwanted(no_request_is_slow, monkeypatch):
    monkeypatch.setattr(threads, "GIVES_WAY_SECONDS", 30)

    async def scenario(site):
        asked = [
            await site.ask("/held/"),
            await site.ask("/fights/2/odds/", hangs_up=True),
            await site.ask(ODDS),
            await site.ask("/fights/1/"),
            await site.ask("/fights/2/"),
        ]
        site.release.set()
        await asyncio.gather(*asked)
        return site.served

    assert run_apart(scenario) == ["/held/", "/fights/1/", "/fights/2/", ODDS]


def test_odds_do_not_wait_for_ever(no_request_is_slow, monkeypatch):
    monkeypatch.setattr(threads, "GIVES_WAY_SECONDS", 0)

    async def scenario(site):
        asked = [await site.ask(path) for path in ("/held/", ODDS, "/fights/1/")]
        site.release.set()
        await asyncio.gather(*asked)
        return site.served

    assert run_apart(scenario) == ["/held/", ODDS, "/fights/1/"]


def test_odds_that_have_waited_too_long_do_not_all_come_at_once(no_request_is_slow, monkeypatch):
    monkeypatch.setattr(threads, "GIVES_WAY_SECONDS", 0.01)

    async def scenario(site):
        asked = [await site.ask(path) for path in ("/held/", *[ODDS] * 200)]
        await asyncio.sleep(0.05)
        asked.append(await site.ask("/fights/1/"))
        site.release.set()
        await asyncio.gather(*asked)
        return site.served

    assert run_apart(scenario)[-1] == ODDS


def test_requests_that_come_in_turn_are_served_by_one_thread():
    async def scenario(site):
        held = await site.ask("/held/")
        await (await site.ask("/beside/"))
        site.release.set()
        await held
        site.threads.clear()
        for _ in range(10):
            await (await site.ask("/fights/1/"))
        return site.threads

    assert len(run_apart(scenario)) == 1


def test_a_slow_request_holds_up_no_other_and_a_reply_comes_whole():
    async def scenario(site):
        held = await site.ask("/held/")
        reply = await (await site.ask(ODDS))
        site.release.set()
        await held
        return site.served, reply

    served, (start, body) = run_apart(scenario)
    assert served == [ODDS, "/held/"]
    assert (start["status"], start["headers"]) == (200, [(b"set-cookie", b"a=b")])
    assert body["body"] == b"one two"


@pytest.mark.parametrize(
    ("host", "pghost", "is_in_turn"),
    [
        ("", "", True),
        ("localhost", "db.example.org", True),
        ("/run/postgresql", "", True),
        ("db.example.org", "", False),
        ("", "db.example.org", False),
    ],
)
def test_requests_overlap_only_if_the_database_is_on_another_machine(
    no_request_is_slow, monkeypatch, host, pghost, is_in_turn
):
    monkeypatch.setenv("PGHOST", pghost)
    database = SimpleNamespace(vendor="postgresql", settings_dict={"HOST": host})
    monkeypatch.setattr(threads, "connection", database)

    async def scenario(site):
        site.front = Front(site.application)
        held = await site.ask("/held/")
        is_busy = site.front.django.is_busy
        site.release.set()
        await held
        return is_busy

    assert run_apart(scenario) == is_in_turn
