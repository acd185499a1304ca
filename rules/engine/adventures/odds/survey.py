"""All that an author is told of a book's odds, reported bit by bit as it is worked out."""

from collections import defaultdict
from collections.abc import Callable
from time import monotonic

from msgspec import Struct

from rules.engine.adventures.book import Book
from rules.engine.adventures.odds.balance import Balance, Chance
from rules.engine.adventures.odds.heroes import MIDDLING, Scores, Starters
from rules.engine.adventures.odds.sheets import Stock
from rules.engine.adventures.odds.words import Reader, reader_of
from rules.engine.odds.result import Odds
from rules.engine.terms import Game

REPORT_EVERY = 0.7
"""In seconds."""
SKILL_BANDS = ((3, 7), (8, 10), (11, 13), (14, 18))
LIFE_BANDS = ((8, 11), (12, 14), (15, 18))


class Survey(Struct):
    stage: str = "Setting out"
    done: float = 0
    """The share of this stage."""
    blind: Reader | None = None
    best: Reader | None = None
    grids: dict[str, list[Odds]] = {}
    """For each reader, by Skill and within that by Life Points. Only over every hero."""
    notes: list[str] = []


Report = Callable[[Survey], None]


def survey_book(book: Book, stock: Stock, hero: str, report: Report) -> Survey:
    work = _Work(book, stock, hero, report)
    blind = work.find("The blind reader", work.balance.blind)
    work.survey.blind = reader_of(blind)
    best = work.find("The best reader", work.balance.best)
    work.survey.best = reader_of(best)
    if not hero and book.head.game == Game.GAMEBOOK:
        work.fill_grids({"blind": blind, "best": best})
    return work.survey


def rate_book(book: Book, stock: Stock, report: Report) -> Survey:
    """Only the blind reader with a middling hero, which is what a book's difficulty goes by."""
    work = _Work(book, stock, MIDDLING, report)
    work.survey.blind = reader_of(work.find("The blind reader", work.balance.blind))
    return work.survey


def difficulty_of(blind_win: float) -> str:
    """A word for how often a middling hero wins blind."""
    steps = ((0.6, "Gentle"), (0.25, "Fair"), (0.1, "Hard"), (0, "Deadly"))
    return next(word for least, word in steps if blind_win >= least)


class _Work:
    def __init__(self, book: Book, stock: Stock, hero: str, report: Report) -> None:
        self.balance, self.report, self._next_report = Balance(book, stock, hero), report, 0.0
        self.survey = Survey(notes=self.balance.notes)

    def find(self, stage: str, reader: Callable[[], Chance]) -> Chance:
        self.survey.stage, self.survey.done, self.balance.on_progress = stage, 0, self._tick
        return reader()

    def fill_grids(self, readers: dict[str, Chance]) -> None:
        """Take the cells in turn, so that all of them get closer together."""
        self.survey.stage, self.survey.done = "Each kind of hero", 0
        self.balance.on_progress = lambda share: self._tick(0)
        cells = self._cells()
        sources = {name: list(map(each.among, cells)) for name, each in readers.items()}
        grids = {name: list(map(next, each)) for name, each in sources.items()}
        self.survey.grids = grids
        while margins := [
            odds.margin for grid in grids.values() for odds in grid if not odds.final
        ]:
            self._tick((0.01 / max(margins)) ** 2)
            for name, grid in grids.items():
                grid[:] = map(next, sources[name], grid)

    def _cells(self) -> list[Starters]:
        starters, cells = (
            self.balance.starters,
            defaultdict[tuple[int, int], dict[Scores, float]](dict),
        )
        for scores, share in starters.scores.items():
            life, *_, skill = scores
            cells[_band(skill, SKILL_BANDS), _band(life, LIFE_BANDS)][scores] = share
        return [Starters(cells[place], starters.baskets) for place in sorted(cells)]

    def _tick(self, share: float) -> None:
        self.survey.done = min(1, max(self.survey.done, share))
        if monotonic() > self._next_report:
            self.report(self.survey)
            self._next_report = monotonic() + REPORT_EVERY


def _band(score: int, bands: tuple[tuple[int, int], ...]) -> int:
    return sum(score > high for _, high in bands)
