"""The odds of a fight, whether exact or estimated."""

from math import sqrt

from msgspec import Struct

from rules.engine.fight.events import Outcome

Z_95 = 1.96
GOOD_ENOUGH = 0.01
TOO_ROUGH = 0.1
RUNS_BETWEEN_LOOKS = 100


class Odds(Struct, frozen=True, kw_only=True):
    """A fight's odds. The tallies are chances or, in an estimate, counts of the fights played."""

    endings: dict[Outcome, float] = {}
    life_tally: dict[int, float] = {}
    """A tally for each total of Life that the heroes end with."""
    round_tally: float = 0
    runs: int = 0
    best_play: float | None = None
    too_large: bool = False
    tolerance: float | None = None
    """The margin at which an estimate is final, where that is not the usual one."""

    @property
    def exact(self) -> bool:
        return not (self.runs or self.too_large)

    @property
    def final(self) -> bool:
        looked_at = self.runs % RUNS_BETWEEN_LOOKS == 0
        is_close = looked_at and self.margin <= (self.tolerance or GOOD_ENOUGH)
        return not self.runs or self.too_large or is_close

    @property
    def is_telling(self) -> bool:
        """Whether its margin is narrow enough for the figure to be shown."""
        return self.too_large or self.margin <= TOO_ROUGH

    @property
    def win(self) -> float:
        return self._chance(Outcome.WON)

    @property
    def lose(self) -> float:
        return self._chance(Outcome.LOST)

    @property
    def stalemate(self) -> float:
        return self._chance(Outcome.STALEMATE)

    @property
    def broken_off(self) -> float:
        return self._chance(Outcome.BROKEN_OFF)

    @property
    def escape(self) -> float:
        return self._chance(Outcome.ESCAPED)

    @property
    def rounds(self) -> float:
        return self.round_tally / (self.runs or 1)

    @property
    def life_left(self) -> dict[int, float]:
        return {life: tally / (self.runs or 1) for life, tally in sorted(self.life_tally.items())}

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance to win."""
        if not self.runs:
            return self.win, self.win
        win, spread = self.win, Z_95**2 / self.runs
        centre = (win + spread / 2) / (1 + spread)
        half = sqrt(spread * win * (1 - win) + spread**2 / 4) / (1 + spread)
        return max(0.0, centre - half), min(1.0, centre + half)

    @property
    def margin(self) -> float:
        low, high = self.interval
        return max(self.win - low, high - self.win)

    def _chance(self, outcome: Outcome) -> float:
        return min(1.0, self.endings.get(outcome, 0) / (self.runs or 1))
