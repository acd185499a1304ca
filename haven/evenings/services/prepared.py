"""What people and handouts share: a limit, a name of their own, and coming from an adventure."""

from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet

from haven.evenings.models import CampaignAdventure, Handout, Person
from haven.queries import compiled_once
from rules.engine.errors import RuleError
from rules.engine.words import folded

MAX_ROWS = 500
P = TypeVar("P", Person, Handout)


def named(rows: QuerySet[P], name: str) -> P | None:
    names = rows.values_list("pk", "name")
    pk = next((pk for pk, own in names if folded(own) == folded(name)), None)
    return None if pk is None else rows.get(pk=pk)


def require_room(rows: QuerySet[P], name: str = "") -> None:
    """Refuse a new row if there are too many, or if a name is given and one has it."""
    if name and (taken := named(rows, name)):
        raise RuleError(f"There is a {taken._meta.verbose_name} called {taken} already.")
    if rows.count() >= MAX_ROWS:
        raise RuleError(f"A campaign has at most {MAX_ROWS} people and {MAX_ROWS} handouts.")


def given_by(own: CampaignAdventure, model: type[P]) -> dict[str, P]:
    """The rows that came with an adventure, by the folded name that they have in it."""
    return {row.given_name: row for row in _given(own.pk, model=model)}


@compiled_once
def _given(adventure: int, *, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(adventure=adventure)
    return rows


def take_from_adventure(
    own: CampaignAdventure, rows: QuerySet[P], name: str, values: dict[str, Any]
) -> P:
    """The row for one of an adventure's blocks.

    It takes the block's values, unless a referee has changed it or a player has seen it. One that
    was left behind when the same adventure was removed is used again.
    """
    stamp, alike = _stamp(list(values.values())), rows.filter(given_name=folded(name))
    row = (
        alike.filter(adventure=own).first() or alike.filter(adventure=None, as_given=stamp).first()
    )
    if row is None:
        require_room(rows)
        origin = {"adventure": own, "given_name": folded(name), "as_given": stamp}
        return rows.create(campaign=own.campaign, name=name, **origin, **values)
    is_as_given = row.as_given == _stamp([getattr(row, each) for each in values])
    if is_as_given and any(values.values()) and not row.is_seen:
        rows.filter(pk=row.pk).update(as_given=stamp, **values)
    rows.filter(pk=row.pk).update(adventure=own)
    return rows.get(pk=row.pk)


def _stamp(values: list[Any]) -> str:
    return sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()[:16]
