"""Converts between a table's rows and a file's lines, finding the file's header."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from rules.engine.errors import RuleError
from rules.engine.words import listed, shortened
from rules.models import Rulebook
from rules.models.rulebook import Sourced
from rules.services.catalogue import Table
from rules.services.cells import write_cell
from rules.services.spreadsheets import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_ROWS,
    Cell,
    Grid,
    read_file,
)

HEADER_WITHIN = 50

Writer = Callable[[Sequence[Sequence[Cell]]], bytes]


@dataclass(frozen=True)
class Line:
    number: int
    cells: dict[str, str]
    origins: dict[str, Any] | None = None
    """The origins of the values, and any other fields that have no column.

    If None, whatever the line changes becomes a house rule.
    """


def export_rows(table: Table, rulebook: Rulebook) -> list[list[Cell]]:
    fields = table.columns.values()
    rows = ([write_cell(field, row) for field in fields] for row in table.rows(rulebook))
    return [list(table.columns), *rows]


def export_files(table: Table, rulebook: Rulebook, write: Writer) -> list[bytes]:
    """The table as one file, or as several if one would be too large to import."""
    header, *rows = export_rows(table, rulebook)
    # An import replaces all of a parent's child rows, so those stay in one file.
    by_key: dict[Cell, list[list[Cell]]] = {}
    for row in rows:
        by_key.setdefault(row[0], []).append(row)
    if len(rows) <= MAX_ROWS and len(whole := write([header, *rows])) <= MAX_BYTES:
        return [whole]
    return _in_parts(header, list(by_key.values()), write)


def _in_parts(header: list[Cell], groups: list[list[list[Cell]]], write: Writer) -> list[bytes]:
    """Halve the groups of rows until each file is within the limits."""
    rows = [row for group in groups for row in group]
    if len(rows) <= MAX_ROWS or len(groups) == 1:
        file = write([header, *rows])
        if len(file) <= MAX_BYTES or len(groups) == 1:
            return [file]
    half = len(groups) // 2
    return _in_parts(header, groups[:half], write) + _in_parts(header, groups[half:], write)


def stored_lines(table: Table, rulebook: Rulebook) -> list[Line]:
    columns, lines = table.columns, []
    for number, row in enumerate(table.rows(rulebook), start=2):
        cells = {name: str(write_cell(field, row)) for name, field in columns.items()}
        origins = {}
        if isinstance(row, Sourced):
            origins = {"origin": row.origin, "column_origins": row.column_origins}
        origins |= {name: getattr(row, name) for name in table.also_copied}
        lines.append(Line(number, cells, origins))
    return lines


def read_table(table: Table, data: bytes) -> tuple[list[Line], list[str]]:
    """A file's lines, and what the user should be told about how they were read."""
    grids, of_the_file = read_file(data)
    grid, top, header = _find_header(table, grids)
    if len(grid[top]) > MAX_COLUMNS:
        raise RuleError(f"The file has more than {MAX_COLUMNS} columns.")
    notes, unknown = list(of_the_file), []
    for cell, name in zip(grid[top], header, strict=True):
        if cell and not name:
            unknown.append(f"“{shortened(cell)}”")
        if name and header.count(name) > 1:
            raise RuleError(f"Row {top + 1}: the column {name} is there twice.")
    if unknown:
        notes.append(
            f"Left out, as no column of this table: {shortened(listed(unknown), 300)}. "
            f"Its columns are {listed(table.columns)}."
        )
    titles = grid[top]
    rows = {
        number: row
        for number, row in enumerate(grid[top + 1 :], start=top + 2)
        if row != titles and any(_outside_extras(header, titles, row))
    }
    if len(rows) > MAX_ROWS or len(grid) > MAX_LINES or MAX_LINES in rows:
        raise RuleError(f"The file has more than {MAX_ROWS:,} rows.")
    return [_line(number, header, titles, row) for number, row in rows.items()], notes


def _outside_extras(header: list[str], titles: list[str], row: list[str]) -> list[str]:
    """A row's cells, except those under a title that is not a column of the table."""
    return [
        cell for at, cell in enumerate(row) if at >= len(header) or header[at] or not titles[at]
    ]


def _holds_rows(cell: str, width: int) -> bool:
    """Whether a cell of several lines looks like rows run together by an unclosed quote."""
    later = cell.splitlines()[1:]
    return any(
        line.count(separator) >= max(1, width - 2) for line in later for separator in ",;\t|"
    )


def _line(number: int, header: list[str], titles: list[str], row: list[str]) -> Line:
    named = sum(map(bool, titles))
    if any("\n" in cell or "\r" in cell for cell in _outside_extras(header, titles, row)) or any(
        _holds_rows(cell, len(header)) for cell in row
    ):
        raise RuleError(f"Row {number}: a cell runs over several lines. Is a quote left open?")
    if any(cell and not title for title, cell in zip_longest(titles, row)):
        raise RuleError(f"Row {number}: it has more cells than the header's {named}.")
    if any(header[len(row) :]):
        raise RuleError(f"Row {number}: it has fewer cells than the header's {named}.")
    return Line(number, {name: cell for name, cell in zip(header, row, strict=False) if name})


def _find_header(table: Table, grids: list[Grid]) -> tuple[Grid, int, list[str]]:
    """Find the row that names the most columns, including the key column.

    Returns its grid, its index, and the column's name for each cell (blank if unknown).
    """
    fields = table.columns
    known = {_plain(str(field.verbose_name)): name for name, field in fields.items()}
    known |= {_plain(name): name for name in fields}
    headers = (
        (grid, top, [known.get(_plain(cell), "") for cell in row[:MAX_COLUMNS]])
        for grid in grids
        for top, row in enumerate(grid[:HEADER_WITHIN])
    )
    found = [each for each in headers if table.key in each[2]]
    if not found:
        raise RuleError(f"No row names the columns. They are {listed(fields)}.")
    return max(found, key=lambda each: sum(map(bool, each[2])))


def _plain(label: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.{0,20}\)", "", label[:200])).casefold()
