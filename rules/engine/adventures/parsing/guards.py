"""Joins a section's lines into steps, under their `@if`, `@else` and `@once`."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.conditions import Condition, Joined, Not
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
    """The body behind its guards, and then what happens if they stop it.

    A guarded choice is still put on the page, to be shown shut or to open later. But a condition
    that only the story can change is settled at its own line, as for any other step.
    """
    conditions = [part for guard in guards if guard is not None for part in _all_of(guard)]
    settled: list[Guard] = [each for each in conditions if _is_settled_at_its_line(each)]
    needs = tuple(each for each in conditions if each not in settled)
    if guards and not otherwise and _are_choices(body):
        return _behind(settled, _needing(needs, body, is_once=None in guards), [])
    if needs and not settled and None not in guards and _are_choices(body + otherwise):
        return _needing(needs, body) + _needing((Not(Joined(needs)),), otherwise, is_secret=True)
    return _behind(guards, body, otherwise)


def _behind(guards: list[Guard], body: list[Step], otherwise: list[Step]) -> list[Step]:
    skip: list[Step] = [steps.Skip(len(otherwise))] if otherwise else []
    is_only_once = all(guard is None for guard in guards)
    for guard in reversed(guards):
        if guard is None:
            body = [steps.Once(len(body) + (len(skip) if is_only_once else 0)), *body]
        else:
            body = [steps.If(guard, len(body) + len(skip)), *body]
    return body + skip + otherwise


def _needing(
    needs: tuple[Condition, ...],
    choices: list[Step],
    *,
    is_once: bool = False,
    is_secret: bool = False,
) -> list[Step]:
    return [
        replace(
            step,
            needs=needs + step.needs,
            is_once=is_once or step.is_once,
            is_secret=is_secret or step.is_secret,
        )
        if isinstance(step, steps.Choice)
        else step
        for step in choices
    ]


def _all_of(condition: Condition) -> list[Condition]:
    """The conditions that are joined by `and`."""
    if isinstance(condition, Joined) and not condition.is_either:
        return [part for each in condition.conditions for part in _all_of(each)]
    return [condition]


def _is_settled_at_its_line(condition: Condition) -> bool:
    return all(leaf.IS_SECRET for leaf in condition.leaves())


def _are_choices(body: list[Step]) -> bool:
    """Whether the steps are only choices, some of which may be behind an `If` of their own."""
    index = 0
    while index < len(body) and isinstance(step := body[index], steps.Choice | steps.If):
        index += 1 + (step.span if isinstance(step, steps.Choice) else 0)
    return index == len(body) > 0
