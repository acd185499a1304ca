"""The load for long enough to fill every cache, to see whether memory then stays level."""

from tests.benchmarks.load import seat_table, trial

TABLES = 50


def run():
    trial([seat_table() for _ in range(TABLES)], seconds=360)
