"""Adds the warnings to a book, and finds those that are about its shape."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.book import Book, Problem, ProblemKind, Section
from rules.engine.adventures.checks.endless_gains import endless_gains
from rules.engine.adventures.checks.near_misses import near_misses
from rules.engine.adventures.checks.never_true import never_true
from rules.engine.adventures.progress import Ending, Result
from rules.engine.adventures.routes import Routes
from rules.engine.words import listed, shortened

_EARLY_ENDS = {Result.ESCAPED: "an escape", Result.UNFINISHED: "an early end"}


def checked(book: Book) -> Book:
    """The book with its warnings among its problems. A referee may go anywhere, so gets fewer."""
    routes = Routes(book)
    found = list(near_misses(routes))
    if routes.reached and not book.head.is_refereed:
        for check in (_unreachable, _dead_ends, _traps, never_true, endless_gains, _no_win):
            found += check(routes)
    return replace(book, problems=tuple(sorted([*book.problems, *found], key=lambda p: p.line)))


def _at_heading(kind: ProblemKind, section: Section, message: str) -> Problem:
    return Problem(kind, section.name, section.line, message)


def _unreachable(routes: Routes) -> Iterator[Problem]:
    for name, section in routes.book.sections.items():
        if name not in routes.reached:
            message = f"No route from the start leads to #{name}."
            yield _at_heading(ProblemKind.UNREACHABLE, section, message)


def _dead_ends(routes: Routes) -> Iterator[Problem]:
    # A line that could not be read may have been the way on.
    unread = {each.section for each in routes.book.problems if each.kind == ProblemKind.SYNTAX}
    for name, section in routes.book.sections.items():
        if name in unread:
            continue
        if not (section.links or any(isinstance(step, steps.End) for step in section.steps)):
            yield _at_heading(ProblemKind.DEAD_END, section, f"#{name} has no link and no @end.")
        else:
            yield from _early_ends_unprovided(section)


def _early_ends_unprovided(section: Section) -> Iterator[Problem]:
    allowed: dict[Result, None] = {}
    for step in section.steps:
        if isinstance(step, steps.Combat):
            if step.rules.escape_after is not None:
                allowed[Result.ESCAPED] = None
            if step.rules.ends_after or step.rules.ends_at:
                allowed[Result.UNFINISHED] = None
        elif isinstance(step, steps.Fight) and not step.is_optional:
            for result in (each for each in allowed if not section.provides_for(each)):
                message = f"This fight allows {_EARLY_ENDS[result]}. Add an @if {result} for it."
                yield Problem(ProblemKind.DEAD_END, section.name, step.line, message)
            allowed = {}


def _traps(routes: Routes) -> Iterator[Problem]:
    can_end = routes.distances_to(*Ending)
    for component in routes.components:
        if routes.is_loop(component) and component[0] not in can_end:
            sections = sorted((routes.book.sections[name] for name in component), key=_line)
            names = shortened(listed(f"#{each.name}" for each in sections[:20]), 120)
            message = f"The loop through {names} has no route to any ending."
            yield _at_heading(ProblemKind.TRAP, sections[0], message)


def _no_win(routes: Routes) -> Iterator[Problem]:
    head = routes.book.head
    if head.has_directives and head.start not in routes.distances_to(Ending.WON):
        message = "No route from the start leads to an @end win."
        yield _at_heading(ProblemKind.NO_WIN, routes.book.sections[head.start], message)


def _line(section: Section) -> int:
    return section.line
