"""Small helpers for the English of messages and labels."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import SupportsFloat

NAME_LENGTH = 80
_DASHES = str.maketrans("−–—", "---")
PICTURE_KEY_LENGTH = 16


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def some_of(names: Sequence[str], most: int = 12) -> str:
    """The first few of the names, and how many more there are."""
    more = [f"{len(names) - most} more"] if names[most:] else []
    return listed([*map(shortened, names[:most]), *more])


def span(low: int | None, high: int | None) -> str:
    """A range of numbers, of which one end may be open."""
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def percent(chance: SupportsFloat) -> str:
    """A chance as a percentage. Only a certainty, give or take rounding errors, is 0% or 100%."""
    share = float(chance)
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-14 else f"{share:.0%}"


def folded(name: str) -> str:
    """A name normalised for comparison: in letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def times(name: object, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else str(name)


def minus(value: object) -> str:
    """The value as text, with a true minus sign in place of each hyphen."""
    return str(value).replace("-", "−")


def with_hyphens(text: str) -> str:
    """The text with a hyphen for each minus sign and dash, as a keyboard would type it."""
    return text.translate(_DASHES)
