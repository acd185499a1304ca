"""More and more tables, until the 95th percentile passes a second. It takes many minutes."""

from tests.benchmarks.load import seat_table, trial

FIRST, STEP, HELD_WITHIN = 40, 20, 1.0


def run():
    tables, held = [seat_table() for _ in range(FIRST)], f"under {FIRST}"
    while trial(tables) < HELD_WITHIN:
        held = len(tables)
        tables += [seat_table() for _ in range(STEP)]
    print(f"The most tables held: {held}")
