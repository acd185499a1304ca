"""Cuts a fight's events into portions that a page can show, however long the fight."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Length

from combat.models import Fight, Step
from haven.queries import compiled_once
from rules.engine.fight.events import Event, RoundBegins
from rules.engine.systems.crusaders.events import Attacks

ROUNDS_SHOWN = 2
EVENTS_SHOWN = 150
STEPS_PER_PAGE = 50
STORED_CHARACTERS_PER_PAGE = 200_000


def log_pages(fight: Fight) -> list[list[int]]:
    """The ids of the steps on each page of the log. A very long step has a page to itself."""
    pages: list[list[int]] = [[]]
    filled = 0
    for pk, size in fight.steps.values_list("pk", Length(Cast("events", TextField()))):
        is_full = len(pages[-1]) == STEPS_PER_PAGE or filled + size > STORED_CHARACTERS_PER_PAGE
        if is_full and pages[-1]:
            pages.append([])
            filled = 0
        pages[-1].append(pk)
        filled += size
    return pages


def latest_steps(fight: Fight, count: int) -> list[Step]:
    """The fight's last steps, newest first."""
    return _latest_steps(fight.pk, count=count)


@compiled_once
def _latest_steps(fight: int, *, count: int) -> QuerySet[Step]:
    return Step.objects.filter(fight=fight).only("fight", "events").reverse()[:count]


def events_by_step(steps: Iterable[Step]) -> list[Sequence[Event]]:
    """Each step's events, with an attack that waited for its defence moved next to it."""
    by_step: list[Sequence[Event]] = []
    for step in steps:
        events: Sequence[Event] = step.events
        if by_step and events and isinstance(events[-1], Attacks):
            by_step[-1], events = (events[-1], *by_step[-1]), events[:-1]
        if events:
            by_step.append(events)
    return by_step


def shorten(by_step: Iterable[Sequence[Event]]) -> list[tuple[int, Sequence[Event]]]:
    """Keep the ends of the newest steps. With each comes the number of rounds left out of it."""
    shortened, room = [], EVENTS_SHOWN
    for events in by_step:
        starts = [place for place, event in enumerate(events) if isinstance(event, RoundBegins)]
        first = starts[-ROUNDS_SHOWN] if len(starts) > ROUNDS_SHOWN else 0
        first = max(first, len(events) - room)
        left_out = max(1, sum(start < first for start in starts)) if first else 0
        shortened.append((left_out, events[first:]))
        room -= len(events) - first
        if not room:
            break
    return shortened
