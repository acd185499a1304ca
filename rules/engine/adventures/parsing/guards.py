"""Joins a section's lines into steps, under their `@if`, `@else` and `@once`."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.conditions import Condition
from rules.engine.adventures.steps import Step

Guard = Condition | None
"""A condition, or None for `@once`."""


@dataclass
class Line:
    """A directive's line, or a block of prose. Its first guards are those that `@else` answers."""

    before: list[Step] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)
    guarded: list[Step] = field(default_factory=list)
    is_else: bool = False
    is_open: bool = False
    """Whether it is guards alone, and so guards the block below it."""


def join_lines(lines: list[Line]) -> list[Step]:
    chunks: list[list[Step]] = []
    otherwise: list[Step] = []
    for line in reversed(lines):
        whole = line.before + under_guards(line.guards, line.guarded, otherwise)
        otherwise = whole if line.is_else else []
        if not line.is_else:
            chunks.append(whole)
    return [step for chunk in reversed(chunks) for step in chunk]


def under_guards(guards: list[Guard], body: list[Step], otherwise: list[Step]) -> list[Step]:
    """The body behind its guards, and then what happens if they stop it."""
    conditions = tuple(guard for guard in guards if guard is not None)
    if guards and not otherwise and _are_choices(body):
        # A guarded choice is still put on the page, to be shown shut or to open later.
        is_once = None in guards
        return [
            replace(step, needs=conditions + step.needs, is_once=is_once or step.is_once)
            if isinstance(step, steps.Choice)
            else step
            for step in body
        ]
    skip: list[Step] = [steps.Skip(len(otherwise))] if otherwise else []
    for guard in reversed(guards):
        if guard is None:
            body = [steps.Once(len(body) + (0 if conditions else len(skip))), *body]
        else:
            body = [steps.If(guard, len(body) + len(skip)), *body]
    return body + skip + otherwise


def _are_choices(body: list[Step]) -> bool:
    index = 0
    while index < len(body) and isinstance(choice := body[index], steps.Choice):
        index += 1 + choice.span
    return index == len(body) > 0
