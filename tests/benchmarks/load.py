"""Tables of five phones in a party fight. Each holds a stream, and redraws when told to."""

import asyncio
import gzip
import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter
from urllib.parse import urlencode, urlsplit

from combat.models import Fight
from tests.benchmarks.site import AS_HTMX, ENDLESS, as_posted, real_server
from tests.benchmarks.timing import median_seconds
from tests.group import Group, signed_in_visitor
from tests.haven.server import Browser

TABLES, PHONES, SECONDS, WORKERS = 20, 5, 60, 2
ACTION_EVERY = 3


@dataclass
class Table:
    fight: Fight
    cookies: list[str]
    moves: int = 0
    moved_at: float = 0

    async def next_phone(self, phones):
        """In Gamebook they take turns. In C&K the fight says whose turn it is."""
        if self.fight.campaign.is_gamebook:
            return phones[self.moves % PHONES]
        async with asyncio.timeout(SECONDS):
            while not (asked := [phone for phone in phones if phone.choice]):
                await asyncio.sleep(0.05)
        return asked[0]


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(
        default_factory=lambda: {"action": [], "redraw": [], "move to redraw": []}
    )
    errors: int = 0
    figures: dict[object, bool] = field(default_factory=dict)
    """Whether each page that asked for the odds got a figure before the next move."""


def seat_table(foe=ENDLESS, game="gamebook"):
    group = Group(game)
    players = [group.player, group.fellow, *(signed_in_visitor() for _ in range(PHONES - 2))]
    for place, visitor in enumerate(players[2:]):
        group.seat(visitor, f"Hero {place}")
    if game == "gamebook":
        group.set(combat_system="alternative")
        group.start_typed_fight(**foe)
    else:
        group.start_fight(**foe)
    fight = Fight.objects.select_related("campaign").get(pk=group.fight.pk)
    return Table(fight, [each.client.cookies["sessionid"].value for each in players])


class Phone:
    """The least HTTP that will do, so that the load leaves the machine to the server."""

    def __init__(self, table, session, tally):
        self.url, self.tally, self.busy = table.fight.get_absolute_url(), tally, asyncio.Lock()
        self.table, self.is_moving = table, asyncio.Lock()
        self.headers = AS_HTMX | {
            "Host": "127.0.0.1",
            "Cookie": f"sessionid={session}; csrftoken={'c' * 32}",
        }

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        await self.send("", self.url)

    async def listen(self, port):
        """Follow the stream until cancelled. Each event is a chunk of its own."""
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        path = f"/campaigns/{self.table.fight.campaign_id}/events/"
        cookie = self.headers["Cookie"]
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
        while True:
            await reader.readuntil(b"data: ")
            announced = int(await reader.readline())
            async with self.is_moving:
                if announced > self.campaign_version:
                    moved_at = self.table.moved_at
                    await self.send("redraw", self.url)
                    self.tally.seconds["move to redraw"].append(perf_counter() - moved_at)

    async def fetch(self, kind, url, form=None):
        start, body = perf_counter(), urlencode(form or {})
        headers = self.headers | {
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with self.busy:
            self.writer.write(
                f"{'POST' if form else 'GET'} {url} HTTP/1.1\r\n{lines}\r\n{body}".encode()
            )
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
            length = re.search(r"content-length: (\d+)", head)
            content = await self.reader.readexactly(int(length[1]) if length else 0)
        status = int(head[9:12])
        if status >= 300:
            self.tally.errors += 1
        self.tally.seconds.get(kind, []).append(perf_counter() - start)
        return status, (gzip.decompress(content) if "encoding: gzip" in head else content).decode()

    async def send(self, kind, url, form=None):
        status, page = await self.fetch(kind, url, form)
        if status == 200:
            # Not parsed: in this timed loop a parser would load the machine that is measured.
            self.campaign_version = int(re.search(r'data-version="(\d+)"', page)[1])
            self.version = re.search(r'name="version" value="(\d+)"', page)[1]
            self.actor = re.search(r'name="actor" value="(\w+)"', page)[1]
            usual = re.search(r'name="choice" value="(\w+)" id="do-', page)
            self.choice = usual and usual[1]
        return status

    async def move(self):
        async with self.is_moving:
            if not self.choice:
                await self.send("redraw", self.url)
            form = {"action": "choose", "choice": self.choice, "version": self.version}
            self.table.moved_at = perf_counter()
            form["csrfmiddlewaretoken"] = "c" * 32
            return await self.send("action", self.url, as_posted(form)) == 200


async def every(seconds, offset, until, work):
    due = perf_counter() + offset * seconds
    while due < until and perf_counter() < until:
        await asyncio.sleep(max(0, due - perf_counter()))
        await work()
        due += seconds


async def play(port, tables, seconds, watch, kind):
    tally, random, jobs = Tally(), Random(0), [(seconds / 12, watch)]
    everyone = []
    for table in tables:
        phones = [kind(table, session, tally) for session in table.cookies]
        for phone in phones:
            await phone.open(port)
        everyone += phones

        async def move(table=table, phones=phones):
            if await (await table.next_phone(phones)).move():
                table.moves += 1

        jobs.append((ACTION_EVERY, move))
    streams = [asyncio.create_task(phone.listen(port)) for phone in everyone]
    until = perf_counter() + seconds
    await asyncio.gather(*(every(gap, random.random(), until, work) for gap, work in jobs))
    tally.errors += sum(stream.done() for stream in streams)
    return tally


def worker_megabytes(server):
    """Linux only."""
    statuses = (Path(f"/proc/{worker}/status").read_text() for worker in server.children())
    return max(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) for status in statuses) / 1000


def trial(tables, seconds=SECONDS, kind=Phone):
    """Returns the worst of the 95th percentiles, in seconds."""
    with real_server(WORKERS) as server:
        browser, memory = Browser(server.url), []
        browser.force_login(signed_in_visitor().user)
        bare = median_seconds(lambda: browser.read("/bare/"), 301)

        async def watch():
            memory.append(worker_megabytes(server))

        tally = asyncio.run(play(urlsplit(server.url).port, tables, seconds, watch, kind))
    lost = sum(each.moves != each.fight.steps.count() - 1 for each in tables)
    slowest = {name: quantiles(times, n=20)[-1] for name, times in tally.seconds.items()}
    print(f"{len(tables)} tables: {tally.errors} errors, {lost} with a lost action")
    print(f"  The bare page, with no load, takes {bare * 1000:.1f} ms")
    for name, times in tally.seconds.items():
        middle, late = median(times) / bare, slowest[name] / bare
        ratios = f"median {middle:.1f} ×, 95th percentile {late:.1f} × the bare page"
        print(f"  {len(times):6} × {name}: {ratios} ({slowest[name] * 1000:.0f} ms)")
    if tally.figures:
        print(f"  {mean(tally.figures.values()):.0%} of pages got their odds before the next move")
    print(
        f"  MB in the largest worker, over time: {' '.join(f'{each:.0f}' for each in memory)}",
        flush=True,
    )
    assert tally.errors == 0
    assert lost == 0
    return max(slowest.values())


def run():
    trial([seat_table() for _ in range(TABLES)])
