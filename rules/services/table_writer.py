"""Writes a file's lines into a table: all of them, or none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction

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


def write_lines(
    table: Table, rulebook: Rulebook, lines: Sequence[Line], *, whole: bool, preview: bool = False
) -> Report:
    """Write the lines into a table, and report what changed. With `preview`, roll it back.

    With `whole`, rows that the lines leave out are retired, or deleted if they cannot be. In a
    table of child rows, the lines for a race or an encounter replace all the rows that it had.
    """
    with transaction.atomic():
        writer = _Writer(table, rulebook)
        for line in lines:
            writer.write(line)
        writer.remove_rest(whole=whole)
        table.after_writing(rulebook)
        if all(line.origins is None for line in lines):
            table.check_whole(rulebook)
        transaction.set_rollback(preview)
    return writer.report


class _Writer:
    def __init__(self, table: Table, rulebook: Rulebook) -> None:
        self.table, self.rulebook, self.columns = table, rulebook, table.columns
        self.report = Report()
        self.related = {
            name: {str(row): row for row in model._default_manager.filter(rulebook=rulebook)}
            for name, column in self.columns.items()
            if isinstance(model := column.related_model, type)
        }
        self.left: dict[str, list[Any]] = defaultdict(list)
        for row in table.rows(rulebook):
            self.left[str(getattr(row, table.key))].append(row)
        self.alike = {folded(key): key for key in self.left}
        self.seen: dict[str, int] = {}

    def write(self, line: Line) -> None:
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
            with _naming(line):
                row.full_clean(exclude=["column_origins"])
        row.save()
        for name, rows in many.items():
            getattr(row, name).set(rows)
        self._account_for(row, before, line)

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
                    row.save(update_fields=["retired"])
                else:
                    row.delete()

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

    def _account_for(self, row: Any, before: dict[str, Any] | None, line: Line) -> None:
        if before is None:
            self.report.added.append(self._label(row))
            return
        after = self._cells(row)
        edited = [name for name in after if after[name] != before[name]]
        if not edited:
            self.report.unchanged += 1
            return
        changes = (f"{name} {_shown(before[name])} → {_shown(after[name])}" for name in edited)
        self.report.changed.append(f"{self._label(row)}: {', '.join(changes)}")
        if line.origins is None and isinstance(row, Sourced) and row.origin != Origin.HOUSE:
            row.column_origins |= {name: Origin.HOUSE for name in edited if name != "retired"}
            row.save(update_fields=["column_origins"])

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
