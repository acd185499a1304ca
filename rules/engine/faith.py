"""Faith levels and what they do (C16, C17, C19)."""

from collections.abc import Sequence

from msgspec import Struct


class FaithLevel(Struct, frozen=True, kw_only=True):
    name: str
    low: int | None = None
    high: int | None = None
    gift_modifier: int | None = 0
    """The modifier to rolls for gifts, in pips. None means that gifts cannot be used."""
    gift_uses: int = 1
    resistance_modifier: int = 0

    def holds(self, faith: int) -> bool:
        return (self.low is None or self.low <= faith) and (self.high is None or faith <= self.high)


def level_of(faith: int, chart: Sequence[FaithLevel]) -> FaithLevel:
    return next((level for level in chart if level.holds(faith)), FaithLevel(name="Uncharted"))
