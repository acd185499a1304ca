"""More and more tables, until they are no longer held. It takes many minutes."""

from tests.benchmarks.load import TABLES, seat_table, trial

STEP = 25


def run():
    tables = [seat_table() for _ in range(TABLES)]
    while trial(tables):
        tables += [seat_table() for _ in range(STEP)]
    print(f"The most tables held: {len(tables) - STEP if len(tables) > TABLES else 'under 50'}")
