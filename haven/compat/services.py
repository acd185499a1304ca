"""The services that Haven no longer uses, each a thin call to its successor."""

from rules.services.catalogue import Table
from rules.services.spreadsheets import Grid, read_file
from rules.services.table_files import Line, read_table


def read_grids(data: bytes) -> list[Grid]:
    """Use `read_file`, which also returns notes."""
    return read_file(data)[0]


def read_lines(table: Table, data: bytes) -> list[Line]:
    """Use `read_table`, which also returns notes."""
    return read_table(table, data)[0]
