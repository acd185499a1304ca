"""Works out what a file's lines would do to a table. It writes nothing, so it holds nobody up."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, cast

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from rules.engine.errors import RuleError
from rules.engine.words import folded
from rules.models import Origin, Rulebook
from rules.models.rulebook import Sourced
from rules.services.catalogue import Table
from rules.services.cells import means_the_same, read_cell, write_cell
from rules.services.spreadsheets import fault_in
from rules.services.table_files import Line

SUMS = {"total", "totals", "subtotal", "grand total", "sum"}


@dataclass
class Report:
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    unchanged: int = 0


class TablePlan:
    """Give it each line, then call `remove_rest`."""

    def __init__(self, table: Table, rulebook: Rulebook) -> None:
        self.table, self.rulebook, self.columns = table, rulebook, table.columns
        self.report = Report()
        self.to_add: list[Any] = []
        self.to_update: list[Any] = []
        self.to_delete: list[Any] = []
        self.to_link: list[tuple[Any, str, list[Any]]] = []
        """Each row, with one of its many-to-many fields and what that is to hold."""
        self.related = {
            name: {str(row): row for row in model._default_manager.filter(rulebook=rulebook)}
            for name, column in self.columns.items()
            if isinstance(model := column.related_model, type)
        }
        self.unrestricted = [
            name
            for name in self.related
            if not cast(Any, self.columns[name]).get_limit_choices_to()
        ]
        """The columns that may refer to any row of their table."""
        self.left: dict[str, list[Any]] = defaultdict(list)
        for row in table.rows(rulebook):
            self.left[str(getattr(row, table.key))].append(row)
        self.ids_seen = {row.pk for rows in self.left.values() for row in rows}
        self.alike = {folded(key): key for key in self.left}
        self.seen: dict[str, int] = {}

    def add_line(self, line: Line) -> None:
        values = {}
        for name, text in line.cells.items():
            with _naming(line, name):
                if line.origins is None and (fault := fault_in(text)):
                    raise RuleError(fault)
                values[name] = read_cell(self.columns[name], text, self.related.get(name, {}))
        row = self._row_for(line, values)
        before = self._cells(row) if row.pk else None
        many = {name: values.pop(name) for name in line.cells if self.columns[name].many_to_many}
        for name, value in values.items():
            if not (before and means_the_same(self.columns[name], getattr(row, name), value)):
                setattr(row, name, value)
        for name, value in (line.origins or {}).items():
            setattr(row, name, value)
        if line.origins is None:
            # These rows were just read, and `_row_for` has seen to it that the key is unique.
            found = [name for name in self.unrestricted if values.get(name)]
            with _naming(line):
                row.full_clean(exclude=["column_origins", "rulebook", *found])
        if hasattr(row, "tidy"):
            row.tidy()
        if before is None:
            self._plan_addition(row, many)
        else:
            self._plan_update(row, before, many, line)

    def remove_rest(self, *, whole: bool) -> None:
        for key, rows in self.left.items():
            if not whole and key not in self.seen:
                continue
            for row in rows:
                if getattr(row, "retired", False) or self._is_shelved(row, key):
                    continue
                self.report.removed.append(self._label(row))
                if hasattr(row, "retired"):
                    row.retired = True
                    self.to_update.append(row)
                else:
                    self.to_delete.append(row)

    def _is_shelved(self, row: Any, key: str) -> bool:
        """Whether this is a child row of a retired parent that the file does not mention.

        Such rows are kept, so that a retired race or encounter can come back complete.
        """
        parent = self.table.parent
        return bool(parent and key not in self.seen and getattr(row, parent).retired)

    def _row_for(self, line: Line, values: dict[str, Any]) -> Any:
        """The existing row with the line's key, in any letter case, or else a new row."""
        key, parent = str(values[self.table.key]), self.table.parent
        if key not in self.left:
            key = self.alike.setdefault(folded(key), key)
        if not self.left[key] and line.origins is None and folded(key).rstrip(":") in SUMS:
            raise RuleError(f"Row {line.number}: “{key}” looks like a row of sums. Take it out.")
        if key in self.seen and not parent:
            raise RuleError(f"Row {line.number}: {key} is in row {self.seen[key]} already.")
        self.seen[key] = line.number
        if parent:
            return self._part_among(self.left[key], values)
        if not self.left[key]:
            return self.table.model(rulebook=self.rulebook)
        if line.origins is None:
            del values[self.table.key]
        if "retired" in self.columns:
            values.setdefault("retired", False)
        return self.left[key].pop(0)

    def _part_among(self, rows: list[Any], values: dict[str, Any]) -> Any:
        """The child row that a line overwrites, or a new one.

        A trait is matched by name. Other rows are reused in order, without their old values.
        """
        if issubclass(self.table.model, Sourced):
            name = folded(values.get("name", ""))
            place = next((at for at, row in enumerate(rows) if folded(row.name) == name), None)
            return self.table.model() if place is None else rows.pop(place)
        for name, column in self.columns.items():
            values.setdefault(name, column.get_default())
        return rows.pop(0) if rows else self.table.model()

    def _plan_addition(self, row: Any, many: dict[str, list[Any]]) -> None:
        self.report.added.append(self._label(row))
        self.to_add.append(row)
        self.to_link += [(row, name, rows) for name, rows in many.items() if rows]

    def _plan_update(
        self, row: Any, before: dict[str, Any], many: dict[str, list[Any]], line: Line
    ) -> None:
        after = self._cells(row)
        for name, rows in many.items():
            if set(rows) != set(getattr(row, name).all()):
                self.to_link.append((row, name, rows))
                after[name] = ";".join(str(each) for each in sorted(rows, key=attrgetter("pk")))
        edited = [name for name in after if after[name] != before[name]]
        if edited or line.origins:
            self.to_update.append(row)
        if not edited:
            self.report.unchanged += 1
            return
        changes = (f"{name} {_shown(before[name])} → {_shown(after[name])}" for name in edited)
        self.report.changed.append(f"{self._label(row)}: {', '.join(changes)}")
        if line.origins is None and isinstance(row, Sourced) and row.origin != Origin.HOUSE:
            row.column_origins |= {name: Origin.HOUSE for name in edited if name != "retired"}

    def _cells(self, row: Any) -> dict[str, Any]:
        return {name: write_cell(column, row) for name, column in self.columns.items()}

    def _label(self, row: Any) -> str:
        return f"{getattr(row, self.table.parent)}: {row}" if self.table.parent else str(row)


def _shown(cell: object) -> str:
    return "(empty)" if cell == "" else str(cell)


@contextmanager
def _naming(line: Line, column: str = "") -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"Row {line.number}, {column}: {error}") from error
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        where = "" if name == NON_FIELD_ERRORS else f", {name}"
        cause = (
            messages[0]
            if name in (*line.cells, NON_FIELD_ERRORS)
            else "the file needs this column."
        )
        raise RuleError(f"Row {line.number}{where}: {cause}") from error
