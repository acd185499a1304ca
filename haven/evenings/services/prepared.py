"""What people and handouts share: a limit, a name of their own, and coming from an adventure."""

from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet

from haven.evenings.models import Handout, Person
from rules.engine.errors import RuleError
from rules.engine.words import folded

MAX_ROWS = 500
P = TypeVar("P", Person, Handout)


def named(rows: QuerySet[P], name: str) -> P | None:
    names = rows.values_list("pk", "name")
    pk = next((pk for pk, own in names if folded(own) == folded(name)), None)
    return None if pk is None else rows.get(pk=pk)


def require_room(rows: QuerySet[P], name: str) -> None:
    """Refuse a new row if there are too many, or one has that name."""
    if taken := named(rows, name):
        raise RuleError(f"There is a {taken._meta.verbose_name} called {taken} already.")
    if rows.count() >= MAX_ROWS:
        raise RuleError(f"A campaign has at most {MAX_ROWS} people and {MAX_ROWS} handouts.")


def take_from_adventure(rows: QuerySet[P], new: P, values: dict[str, Any]) -> P:
    """The row of the `new` one's name. It takes the values, unless a referee has changed it."""
    row = named(rows, new.name)
    if row is None:
        require_room(rows, new.name)
    elif not any(values.values()) or row.as_given != _stamp([getattr(row, n) for n in values]):
        return row
    row = row or new
    for name, value in values.items():
        setattr(row, name, value)
    row.as_given = _stamp(list(values.values()))
    row.save()
    return row


def _stamp(values: list[Any]) -> str:
    return sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()[:16]
