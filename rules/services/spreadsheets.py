"""Reads CSV and xlsx files into grids of text, tolerating common quirks, and writes them."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any
from zipfile import ZipFile

from rules.engine.errors import RuleError
from rules.engine.text import decode

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 20 * MAX_BYTES
MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_LINES = 2 * MAX_ROWS
"""The rows that a grid may have, counting the blank ones."""
MAX_ELEMENTS = 200_000
"""The XML elements in a workbook. Each costs time and memory, even that of an empty cell."""
MAX_WORKBOOK_ROWS = 10_000
MAX_SHEETS = 20

Cell = str | int | float
Grid = list[list[str]]

# A leading apostrophe is how a spreadsheet is told that a cell is text.
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_SPOILT = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|ERROR!)|Err:[0-9]+|the date [0-9].*")


def write_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as its local code page.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    # Imported here, so that workers that never need it save the memory.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "B2"
    for row_number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell: Any = sheet.cell(row_number, column)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
            size = sheet.column_dimensions[cell.column_letter]
            size.width = min(50, max(size.width, len(str(value)) + 2))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read_file(data: bytes) -> tuple[list[Grid], tuple[str, ...]]:
    """The file's candidate grids, and notes for the user.

    A workbook gives a grid for each sheet, and a text file one for each possible separator.
    """
    if len(data) > MAX_BYTES:
        raise RuleError(f"The file is too large: the most is {MAX_BYTES // 10**6} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RuleError("That is an old or locked Excel file. Save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _read_xlsx(data), ()
    text, notes = decode(data)
    return [_read_csv(text.rstrip("\x1a"), separator) for separator in ",;\t|"], notes


def fault_in(cell: str) -> str:
    return f"the spreadsheet has turned it into {cell}." if _SPOILT.fullmatch(cell) else ""


def _guarded(cell: Cell) -> Cell:
    is_number = not isinstance(cell, str) or re.fullmatch(r"-[0-9]+", cell)
    return cell if is_number or not _RUNS_AS_FORMULA.match(str(cell)) else f"'{cell}"


def _read_csv(text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    grid: Grid = []
    try:
        for row in reader:
            if len(grid) < MAX_LINES:
                width = len(row) if any(row[MAX_COLUMNS:]) else MAX_COLUMNS
                grid.append([_unguarded(cell.strip()) for cell in row[:width]])
            elif "".join(row).strip():
                # One row too many is enough to show that the file is too long.
                return [*grid, row]
    except csv.Error as error:
        raise RuleError(f"Row {reader.line_num} cannot be read: a quote is not closed.") from error
    return grid


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RUNS_AS_FORMULA.match(cell) else cell


def _read_xlsx(data: bytes) -> list[Grid]:
    try:
        _require_small_workbook(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = zip(_sheets(data, values=True), _sheets(data, values=False), strict=True)
            return [
                [list(map(_text, *row)) for row in zip(values, formulas, strict=True)]
                for values, formulas in sheets
            ]
    except RuleError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise RuleError("The file is damaged, or is not xlsx. Save it as xlsx or CSV.") from error


def _require_small_workbook(data: bytes) -> None:
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise RuleError("The workbook is too large once unpacked.")
    elements = 0
    for part in archive.infolist():
        content = archive.read(part)
        elements += content.count(b"<") - content.count(b"</")
    if elements > MAX_ELEMENTS:
        raise RuleError(
            "The workbook has too many cells, counting the empty ones that are formatted. "
            "Save the table as CSV."
        )


def _sheets(data: bytes, *, values: bool) -> Iterator[list[Any]]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EmptyCell

    book, rows_read = load_workbook(io.BytesIO(data), read_only=True, data_only=values), 0
    for sheet in book.worksheets[:MAX_SHEETS]:
        rows: list[list[object]] = []
        for row in sheet.iter_rows(max_row=MAX_LINES, max_col=MAX_COLUMNS):
            if set(map(type, row)) == {EmptyCell}:
                rows.append([])
                continue
            rows.append([_value(cell) for cell in row])
            rows_read += 1
            if rows_read > MAX_WORKBOOK_ROWS:
                raise RuleError(f"The workbook has more than {MAX_WORKBOOK_ROWS:,} rows in all.")
        yield rows


def _value(cell: Any) -> object:
    # A formula whose result is "" has the type of text and no value.
    return "" if cell.value is None and cell.data_type == "str" else cell.value


def _text(value: object, formula: object) -> str:
    if value is None:
        return "" if formula is None else "#ERROR!"
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return f"the date {value}"
    return f"{value:.12g}" if isinstance(value, float) else str(value).strip()
