"""Rolls against an attribute."""

from fractions import Fraction
from itertools import product

from rules.engine.codes import DieCode

CHECK = DieCode(3)
_CHECK_TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=CHECK.dice)]


def chance_below(score: int) -> Fraction:
    """The chance that a Gamebook check succeeds outright (G9)."""
    return Fraction(sum(total < score for total in _CHECK_TOTALS), len(_CHECK_TOTALS))
