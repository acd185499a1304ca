"""Numbers that carry their parts, so that any of them can be explained."""

from operator import attrgetter

from msgspec import Struct

from rules.engine.codes import DieCode, code_of, signed_pips
from rules.engine.words import minus

_value_of = attrgetter("value")


class Part(Struct, frozen=True):
    label: str
    value: int


class Derived(Struct, frozen=True):
    parts: tuple[Part, ...] = ()
    in_pips: bool = False

    def __str__(self) -> str:
        return str(self.code if self.in_pips else self.value)

    @property
    def value(self) -> int:
        return sum(map(_value_of, self.parts))

    @property
    def code(self) -> DieCode:
        return code_of(self.value)

    @property
    def terms(self) -> list[tuple[str, str]]:
        """Each part's label and value as written: the first plain, the rest signed."""
        signed = [(part.label, self._signed(part.value)) for part in self.parts]
        return [(label, text.removeprefix("+")) for label, text in signed[:1]] + signed[1:]

    @property
    def worked(self) -> str:
        """The sum written out, such as `10 + 1 + 1 = 12`."""
        first, *rest = [text for _, text in self.terms] or ["0"]
        added = (f"{text[0]} {text[1:]}" for text in rest)
        return " ".join([first, *added, "=", str(self)]) if rest else first

    def plus(self, *parts: Part) -> "Derived":
        """A copy with these parts added. Parts worth 0 are left out."""
        return Derived(self.parts + tuple(filter(_value_of, parts)), self.in_pips)

    def at_least(self, floor: int) -> "Derived":
        if self.value >= floor:
            return self
        shown = code_of(floor) if self.in_pips else floor
        return self.plus(Part(f"Never below {shown}", floor - self.value))

    def _signed(self, value: int) -> str:
        return signed_pips(value) if self.in_pips else minus(f"{value:+}")


def number(label: str, value: int) -> Derived:
    return Derived((Part(label, value),))


def rating(label: str, pips: int) -> Derived:
    return Derived((Part(label, pips),), in_pips=True)
