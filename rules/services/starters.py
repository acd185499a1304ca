"""The starter tables of `rules/data`: loading them, copying them and going back to them.

The files are in the format that admin exports, with one more column: `from_game` lists the
columns that are the game's own, or says `all`. The rest are stand-ins. Some also have `since`, the
edition of the tables that first had the row.
"""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import Any

from django.db import transaction

from rules.engine.encounters import Column
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.engine.words import folded
from rules.models import CombatResult, Origin, Rulebook
from rules.models.rulebook import Sourced
from rules.services.catalogue import TABLES, Table, tables_of
from rules.services.cells import read_cell
from rules.services.table_copies import copy_tables
from rules.services.table_files import Line, stored_lines
from rules.services.table_writer import write_lines


@transaction.atomic
def install_rulebooks() -> None:
    """Load each starter table that has never been loaded, and any rows that are new."""
    for game in Game:
        name = f"{game.label} starter tables"
        Rulebook.objects.get_or_create(game=game, is_starter=True, defaults={"name": name})
    for table in TABLES:
        rulebook = Rulebook.starter(table.game)
        if rulebook.first_install(table.slug):
            write_lines(table, rulebook, _packaged_lines(table), whole=False)
    for table in TABLES:
        rulebook = Rulebook.starter(table.game)
        for edition in sorted(
            {cells.get("since") or "" for cells in _packaged_cells(table)} - {""}
        ):
            if rulebook.first_install(f"{table.slug} {edition}"):
                # The site's owner may have deleted something that a new row refers to.
                with suppress(RuleError), transaction.atomic():
                    _add_missing(table.model, rulebook, partial(_packaged_lines, edition=edition))


def copy_starter(game: str, name: str) -> Rulebook:
    starter, copy = Rulebook.starter(game), Rulebook.objects.create(game=game, name=name)
    copy_tables(starter, copy)
    return copy


@transaction.atomic
def reset_table(model: Any, rulebook: Rulebook) -> None:
    """A campaign's table goes back to the site's starter, and that to Haven's own."""
    starter = Rulebook.starter(rulebook.game)
    for table in tables_of(model):
        lines = _packaged_lines(table) if rulebook.is_starter else stored_lines(table, starter)
        write_lines(table, rulebook, lines, whole=True)


@transaction.atomic
def add_starter_rows(model: Any, rulebook: Rulebook) -> list[str]:
    """Add the starter's rows whose names a campaign's table lacks, and return those names."""
    starter = Rulebook.starter(rulebook.game)
    return _add_missing(model, rulebook, lambda table: stored_lines(table, starter))


def _add_missing(
    model: Any, rulebook: Rulebook, lines_of: Callable[[Table], Sequence[Line]]
) -> list[str]:
    own, *children = tables_of(model)
    held = {folded(row.name) for row in own.rows(rulebook)}
    offered = (line for line in lines_of(own) if line.cells["retired"] != "yes")
    lines = [line for line in offered if folded(line.cells["name"]) not in held]
    names = [line.cells["name"] for line in lines]
    write_lines(own, rulebook, lines, whole=False)
    for table in children:
        parts = [line for line in lines_of(table) if line.cells[table.parent] in names]
        write_lines(table, rulebook, parts, whole=False)
    return names


def packaged_results() -> list[Column]:
    """The club's Combat Results Table, without a database."""
    return [row.spec() for row in packaged_rows(CombatResult)]


def packaged_rows(model: Any, **related: Mapping[str, Any]) -> list[Any]:
    """A starter table as unsaved rows, without a database.

    `related` has, for each column that refers to another table, that table's rows by name.
    """
    (table,) = (each for each in TABLES if each.model is model)
    columns = {name: field for name, field in table.columns.items() if not field.many_to_many}
    return [
        model(
            **{
                name: read_cell(field, line.cells.get(name, ""), related.get(name, {}))
                for name, field in columns.items()
            }
        )
        for line in _packaged_lines(table)
    ]


def _packaged_cells(table: Table) -> Iterable[dict[str, str]]:
    file = files("rules").joinpath("data", f"{table.slug}.csv")
    return csv.DictReader(file.read_text(encoding="utf-8").splitlines())


def _packaged_lines(table: Table, edition: str | None = None) -> list[Line]:
    """The table's lines. With an `edition`, those of another one are left out."""
    lines = []
    for number, cells in enumerate(_packaged_cells(table), start=2):
        if edition not in (None, cells.pop("since", edition)):
            continue
        from_game = cells.pop("from_game", "")
        origins = _origins(from_game) if issubclass(table.model, Sourced) else {}
        lines.append(Line(number, dict.fromkeys(table.columns, "") | cells, origins))
    return lines


def _origins(from_game: str) -> dict[str, Any]:
    if from_game == "all":
        return {"origin": Origin.GAME, "column_origins": {}}
    columns = filter(None, from_game.split(";"))
    return {"origin": Origin.STAND_IN, "column_origins": dict.fromkeys(columns, Origin.GAME)}
