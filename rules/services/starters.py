"""The starter tables of `rules/data`: loading them, copying them and going back to them.

The files are in the format that admin exports, with one more column: `from_game` lists the
columns that are the game's own, or says `all`. The rest are stand-ins.
"""

import csv
from importlib.resources import files
from typing import Any

from django.db import transaction

from rules.engine.encounters import Column
from rules.engine.terms import Game
from rules.models import CombatResult, Origin, Rulebook
from rules.models.rulebook import Sourced
from rules.services.catalogue import TABLES, Table, tables_of
from rules.services.table_files import Line, stored_lines
from rules.services.table_writer import write_lines


@transaction.atomic
def install_rulebooks() -> None:
    """Load each starter table that has never been loaded."""
    for game in Game:
        name = f"{game.label} starter tables"
        Rulebook.objects.get_or_create(game=game, is_starter=True, defaults={"name": name})
    for table in TABLES:
        rulebook = Rulebook.starter(table.game)
        if rulebook.first_install(table.slug):
            write_lines(table, rulebook, _packaged_lines(table), whole=False)


def copy_starter(game: str, name: str) -> Rulebook:
    starter, copy = Rulebook.starter(game), Rulebook.objects.create(game=game, name=name)
    for table in TABLES:
        if table.game == game:
            write_lines(table, copy, stored_lines(table, starter), whole=False)
    return copy


@transaction.atomic
def reset_table(model: Any, rulebook: Rulebook) -> None:
    """A campaign's table goes back to the site's starter, and that to Haven's own."""
    starter = Rulebook.starter(rulebook.game)
    for table in tables_of(model):
        lines = _packaged_lines(table) if rulebook.is_starter else stored_lines(table, starter)
        write_lines(table, rulebook, lines, whole=True)


def packaged_results() -> list[Column]:
    """The club's Combat Results Table, without a database."""
    return [
        CombatResult(**line.cells | {"result": int(line.cells["result"])}).spec()
        for line in _packaged_lines(tables_of(CombatResult)[0])
    ]


def _packaged_lines(table: Table) -> list[Line]:
    file = files("rules").joinpath("data", f"{table.slug}.csv")
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    lines = []
    for number, cells in enumerate(rows, start=2):
        from_game = cells.pop("from_game", "")
        origins = _origins(from_game) if issubclass(table.model, Sourced) else {}
        lines.append(Line(number, dict.fromkeys(table.columns, "") | cells, origins))
    return lines


def _origins(from_game: str) -> dict[str, Any]:
    if from_game == "all":
        return {"origin": Origin.GAME, "column_origins": {}}
    columns = filter(None, from_game.split(";"))
    return {"origin": Origin.STAND_IN, "column_origins": dict.fromkeys(columns, Origin.GAME)}
