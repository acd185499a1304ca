"""The load, with every phone showing the odds of a long fight that could go either way."""

from tests.benchmarks.load import Phone, seat_table, trial

CLOSE = {"name": "Colossus", "life_points": 200, "hit_up_to": 6, "hero_loses": 2}
TABLES = (10, 20, 40)
ASKS_AGAIN_AFTER = 0.2


class Watcher(Phone):
    """As the page does, it asks after each change, and again until the figure is final."""

    def __init__(self, table, session, tally):
        super().__init__(table, session, tally)
        self.aside, self.settled = Phone(table, session, tally), None

    async def open(self, port):
        await super().open(port)
        await self.aside.open(port)

    def chores(self):
        return [*super().chores(), (ASKS_AGAIN_AFTER, self.look)]

    async def look(self):
        if (version := self.version) != self.settled:
            _, panel = await self.aside.fetch("", f"{self.url}odds/")
            self.settled = None if "Still working" in panel else version


def run():
    for count in TABLES:
        trial([seat_table(CLOSE) for _ in range(count)], kind=Watcher)
