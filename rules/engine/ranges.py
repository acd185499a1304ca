"""Checks the ranges of a table that is read with a roll."""

from collections.abc import Sequence

from rules.engine.errors import RuleError


def check_cover(ranges: Sequence[tuple[int, int]], low: int, high: int, noun: str) -> None:
    """Refuse ranges that do not give every roll from `low` to `high` exactly one result."""
    for start, end in ranges:
        if start > end:
            raise RuleError(f"The {noun} from {start} to {end} runs backwards.")
        if start < low or end > high:
            raise RuleError(f"The {noun} from {start} to {end} is outside {low} to {high}.")
    for roll in range(low, high + 1):
        found = sum(start <= roll <= end for start, end in ranges)
        if found == 0:
            raise RuleError(f"A roll of {roll} has no {noun}.")
        if found > 1:
            raise RuleError(f"A roll of {roll} has more than one {noun}.")
