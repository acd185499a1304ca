"""Which tables a rulebook has. Loading, copying, import and export all go by this list."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

from django.db import models as db

from rules import models
from rules.engine.codes import PERCENT
from rules.engine.errors import RuleError
from rules.engine.ranges import check_cover
from rules.engine.terms import Game
from rules.models import Rulebook


def _accept(rows: list[Any]) -> None:
    """The check of a table whose rows need not fit together."""


@dataclass(frozen=True)
class Table:
    slug: str
    model: Any
    parent: str = ""
    """For a table of child rows, such as traits, the name of the foreign key to their parent."""
    check: Callable[[list[Any]], None] = _accept
    """Raises if the rows are each valid but do not fit together."""
    after_writing: Callable[[Rulebook], None] = lambda rulebook: None
    also_copied: tuple[str, ...] = ()
    """The fields that a copy of a row gets, although no file has a column for them."""

    @property
    def title(self) -> str:
        name = str(self.model._meta.verbose_name_plural)
        return name[0].upper() + name[1:]

    @property
    def whole(self) -> Any:
        return self.model._meta.get_field(self.parent).related_model if self.parent else self.model

    @property
    def game(self) -> Game:
        return Game(self.whole.GAME)

    @property
    def key(self) -> str:
        return self.parent or ("result" if self.model is models.CombatResult else "name")

    @property
    def columns(self) -> dict[str, "db.Field[Any, Any]"]:
        meta = self.model._meta
        fields = (f for f in (*meta.fields, *meta.many_to_many) if f.editable and not f.primary_key)
        ordered = sorted(fields, key=lambda f: (f.name != self.key, f.name == "retired"))
        return {field.name: field for field in ordered}

    def rows(self, rulebook: Rulebook) -> "db.QuerySet[Any]":
        scope = f"{self.parent}__rulebook" if self.parent else "rulebook"
        related = [name for name, field in self.columns.items() if field.is_relation]
        rows: db.QuerySet[Any] = self.model.objects.filter(**{scope: rulebook})
        return rows.prefetch_related(*related)

    @property
    def is_checked_whole(self) -> bool:
        return self.check is not _accept

    @property
    def takes_starter_rows(self) -> bool:
        """Whether rows can be added by name alone, with no range to fit into."""
        return self.key == "name" and not self.is_checked_whole

    def check_whole(self, rulebook: Rulebook) -> None:
        if self.is_checked_whole:
            self.check([row for row in self.rows(rulebook) if not getattr(row, "retired", False)])


def _check_gifts(rows: list[models.Gift]) -> None:
    check_cover([(row.low, row.high) for row in rows], 1, PERCENT, "gift")


def _check_faith(rows: list[models.FaithLevel]) -> None:
    ends = [end for row in rows for end in (row.low, row.high) if end is not None] or [0]
    lows = sorted(-inf if row.low is None else row.low for row in rows)
    highs = sorted(inf if row.high is None else row.high for row in rows)
    for faith in sorted({end + step for end in ends for step in (-1, 0, 1)}):
        # The levels that have begun by this Faith, less those that have ended.
        found = bisect_right(lows, faith) - bisect_left(highs, faith)
        if found != 1:
            raise RuleError(f"A Faith of {faith} has {'more than one' if found else 'no'} level.")


def _check_results(rows: list[models.CombatResult]) -> None:
    results = {row.result for row in rows} or {0}
    if missing := set(range(min(results), max(results) + 1)) - {row.result for row in rows}:
        raise RuleError(f"A result of {min(missing)} has no column.")


# A table comes after those that it refers to. `combat` adds the bestiary's.
TABLES = [
    Table("languages", models.Language),
    Table("races", models.Race),
    Table("traits", models.Trait, parent="race"),
    Table("professions", models.Profession),
    Table("ages", models.Age),
    Table("skills", models.Skill),
    Table("gifts", models.Gift, check=_check_gifts),
    Table("faith-levels", models.FaithLevel, check=_check_faith),
    Table("faith-deeds", models.FaithDeed),
    Table("supplies", models.Supply),
    Table("weapons", models.Weapon),
    Table("armour", models.Armour),
    Table("gamebook-gear", models.Gear),
    Table("combat-results", models.CombatResult, check=_check_results),
]


def tables_of(model: type[db.Model]) -> list[Table]:
    """A model's own table, followed by the tables of its child rows."""
    return [table for table in TABLES if table.whole is model]
