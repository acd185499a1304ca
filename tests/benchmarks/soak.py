"""The load for long enough to fill every cache, to see whether memory then stays level."""

from tests.benchmarks.load import TABLES, seat_table, trial


def run():
    trial([seat_table() for _ in range(TABLES)], seconds=360)
