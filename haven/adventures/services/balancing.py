"""Has the odds of drafts and editions worked out in the background."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from haven.adventures.models import Draft, Edition
from haven.adventures.services.manuscripts import book_of
from haven.adventures.services.tables import packaged_stock, site_tables
from haven.jobs import Jobs, Status
from rules.engine.adventures.book import Book
from rules.engine.adventures.odds.survey import Survey, rate_book, survey_book
from rules.engine.adventures.parsing.parser import read_book

SURVEYS = Jobs(survey_book, Survey, at_once=2, seconds=600, reports=True)
RATINGS = Jobs(rate_book, Survey, at_once=1, seconds=120, reports=True)


def survey_of(draft: Draft, hero: str) -> Status[Survey]:
    return SURVEYS.ask(_hash_of(f"{hero}\n{draft.text}"), _arguments(lambda: book_of(draft), hero))


def rating_of(draft: Draft, book: Book) -> Status[Survey]:
    return RATINGS.ask(_hash_of(draft.text), _arguments(lambda: book))


def rate_edition(edition: Edition) -> None:
    """Ask for an edition's difficulty, and store it once it is known."""
    if edition.is_rated:
        return
    status = RATINGS.ask(edition.key, _arguments(lambda: read_book(edition.source, site_tables)))
    if status.is_over:
        blind = status.result and status.result.blind
        edition.is_rated, edition.blind_win = True, blind.win if blind else None
        edition.save(update_fields=["is_rated", "blind_win"])


def _arguments(read: Callable[[], Book], *more: str) -> Callable[[], tuple[Any, ...]]:
    return lambda: (read(), packaged_stock(), *more)


def _hash_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()
