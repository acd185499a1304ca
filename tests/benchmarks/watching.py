"""The load, with every phone showing the odds of a long fight that could go either way.

Every other table plays C&K.
"""

import asyncio
import re
from contextlib import suppress

from tests.benchmarks.load import Phone, seat_table, trial

CLOSE = {"name": "Colossus", "life_points": 200, "hit_up_to": 6, "hero_loses": 2}
CLOSE_IN_CRUSADERS = {"count": 3, "hit_points": 600, "melee": "3D", "damage": "1D"}
TABLES = (20, 40, 60)


class Watcher(Phone):
    """As the page does, it asks after each change, and again until the figure is final."""

    def __init__(self, table, session, tally):
        super().__init__(table, session, tally)
        self.aside, self.redrawn = Phone(table, session, tally), asyncio.Event()

    async def open(self, port):
        await super().open(port)
        await self.aside.open(port)

    async def send(self, kind, url, form=None):
        status = await super().send(kind, url, form)
        self.redrawn.set()
        return status

    async def listen(self, port):
        await asyncio.gather(super().listen(port), self.look())

    async def look(self):
        while True:
            self.redrawn.clear()
            page = (self, self.version)
            _, panel = await self.aside.fetch("", f"{self.url}odds/?as={self.actor}")
            # Not parsed: in this timed loop a parser would load the machine that is measured.
            self.tally.figures[page] = "data-chance-for" in panel
            delay = re.search(r"load delay:(\d+)ms", panel)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.redrawn.wait(), delay and int(delay[1]) / 1000)


def seat(place):
    return seat_table(CLOSE_IN_CRUSADERS, "crusaders") if place % 2 else seat_table(CLOSE)


def run():
    for count in TABLES:
        trial([seat(place) for place in range(count)], kind=Watcher)
