"""Die codes: reading them, writing them, and the arithmetic of pips (C1-C3)."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.errors import DiceError
from rules.engine.words import shortened, with_hyphens

MAX_DICE = 100
MAX_PIPS = 1000
MAX_CODE_LENGTH = 40
PIPS_PER_DIE = 3
SIX = 6
PERCENT = 100

_PIPS = r"(?:\s*(?P<sign>[+-])\s*(?P<pips>[0-9]+))?"
_CODE = re.compile(
    r"(?:(?P<percent>%D|D%)"
    r"|(?P<half>1/2|½)\s*D6?"
    r"|(?P<dice>[0-9]*)\s*D(?:(?P<sides>[0-9]+)|\s*\(\s*(?P<low>[0-9]+)\s*-\s*(?P<top>[0-9]+)\s*\))?"
    r")" + _PIPS
)
_MODIFIER = re.compile(
    r"(?P<lead>[+-]?)\s*(?:(?P<flat>[0-9]+)|(?P<dice>[0-9]+)\s*D6?" + _PIPS + ")"
)


class DieCode(Struct, frozen=True):
    """A roll as written: `2D+1`, `1/2D`, `1D(1-4)` or `%D`."""

    dice: int
    pips: int = 0
    sides: int = SIX
    halved: bool = False

    def __str__(self) -> str:
        if self.halved:
            dice = "1/2D"
        elif self.sides == PERCENT:
            dice = "%D"
        elif self.sides < SIX:
            dice = f"{self.dice}D(1-{self.sides})"
        elif self.dice:
            dice = f"{self.dice}D"
        else:
            return str(self.pips)
        return f"{dice}{self.pips:+}" if self.pips else dice

    @property
    def lowest(self) -> int:
        return self.dice + self.pips

    @property
    def highest(self) -> int:
        return self.dice * self.sides // (2 if self.halved else 1) + self.pips

    @property
    def in_pips(self) -> int:
        return self.dice * PIPS_PER_DIE + self.pips

    def plus_dice(self, dice: int) -> "DieCode":
        return replace(self, dice=self.dice + dice)


PERCENTILE = DieCode(1, sides=PERCENT)
HALF_DIE = DieCode(1, halved=True)


def parse_code(text: str) -> DieCode:
    """Read a code that can be rolled. Its pips stay as written (C3)."""
    match = _match(_CODE, text, "a die code. Write it like 3D+2, 2d6+6, 1/2D, 1D(1-4) or %D")
    pips = _pips(match)
    if match["percent"]:
        return replace(PERCENTILE, pips=pips)
    if match["half"]:
        return replace(HALF_DIE, pips=pips)
    dice = _dice(match["dice"] or "1")
    if dice == 0:
        raise DiceError("A roll needs at least one die.")
    sides = int(match["sides"] or match["top"] or SIX)
    if match["low"] and not (int(match["low"]) == 1 and 2 <= sides <= SIX):
        raise DiceError("The range in brackets must start at 1 and end by 6, as in 1D(1-4).")
    if not (2 <= sides <= SIX or (dice, sides) == (1, PERCENT)):
        raise DiceError(f"These games have no {sides}-sided dice: use D, D(1-4) or one %D.")
    return DieCode(dice, pips, sides)


def parse_modifier(text: str) -> DieCode:
    """Read a table's value, such as `3D+2`, `+1D` or `-1`. Its dice may be zero or negative."""
    match = _match(_MODIFIER, text, "dice or pips. Write it like 3D+2, +1D, +2 or -1")
    sign = -1 if match["lead"] == "-" else 1
    if match["flat"]:
        return DieCode(0, sign * _bounded_pips(match["flat"]))
    return DieCode(sign * _dice(match["dice"]), _pips(match))


def parse_pips(text: str) -> int:
    """Read a table's value as a number of pips, so that values can simply be added (C2)."""
    return parse_modifier(text).in_pips


def code_of(pips: int) -> DieCode:
    """The die code for a number of pips: every three pips become a die (C2)."""
    return DieCode(*divmod(pips, PIPS_PER_DIE))


def whole_dice(pips: int) -> int:
    return pips // PIPS_PER_DIE


def signed_pips(pips: int) -> str:
    if pips >= 0:
        return f"+{code_of(pips)}"
    return "−" + str(code_of(-pips)).replace("+", "−")


def _match(pattern: re.Pattern[str], text: str, wanted: str) -> re.Match[str]:
    text = text.strip()
    if not text:
        raise DiceError(f"Type {wanted}.")
    match = len(text) <= MAX_CODE_LENGTH and pattern.fullmatch(with_hyphens(text.upper()))
    if not match:
        raise DiceError(f"“{shortened(text)}” is not {wanted}.")
    return match


def _dice(digits: str) -> int:
    if int(digits) > MAX_DICE:
        raise DiceError(f"{digits} dice are too many: the most is {MAX_DICE}.")
    return int(digits)


def _pips(match: re.Match[str]) -> int:
    return _bounded_pips(match["pips"] or "0") * (-1 if match["sign"] == "-" else 1)


def _bounded_pips(digits: str) -> int:
    if int(digits) > MAX_PIPS:
        raise DiceError(f"{digits} is too much to add or take off: the most is {MAX_PIPS}.")
    return int(digits)
