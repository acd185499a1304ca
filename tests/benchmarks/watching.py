"""The load, with every phone showing the odds of a long fight that could go either way.

Every other table plays C&K.
"""

import re
from math import inf
from time import perf_counter

from tests.benchmarks.load import Phone, seat_table, trial

CLOSE = {"name": "Colossus", "life_points": 200, "hit_up_to": 6, "hero_loses": 2}
CLOSE_IN_CRUSADERS = {"count": 3, "hit_points": 600, "melee": "3D", "damage": "1D"}
TABLES = (40, 60)


class Watcher(Phone):
    """As the page does, it asks after each change, and again until the figure is final."""

    def __init__(self, table, session, tally):
        super().__init__(table, session, tally)
        self.aside, self.seen, self.due = Phone(table, session, tally), None, 0

    async def open(self, port):
        await super().open(port)
        await self.aside.open(port)

    def chores(self):
        return [*super().chores(), (0.1, self.look)]

    async def look(self):
        if self.seen != self.version or perf_counter() > self.due:
            self.seen = self.version
            _, panel = await self.aside.fetch("", f"{self.url}odds/?as={self.actor}")
            self.tally.figures[self, self.seen] = "data-chance-for" in panel
            # Not parsed: in this timed loop a parser would load the machine that is measured.
            delay = re.search(r"load delay:(\d+)ms", panel)
            self.due = perf_counter() + int(delay[1]) / 1000 if delay else inf


def seat(place):
    return seat_table(CLOSE_IN_CRUSADERS, "crusaders") if place % 2 else seat_table(CLOSE)


def run():
    for count in TABLES:
        trial([seat(place) for place in range(count)], kind=Watcher)
