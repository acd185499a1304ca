"""Loads the starter tables of `rules/data`.

A file's columns are its model's fields. A list is separated by `;`, a related row is given by its
name, and `from_game` lists the columns that are the game's own, or `all`. The rest are stand-ins.
"""

import csv
from importlib.resources import files
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from rules.engine.terms import Game
from rules.models import (
    Age,
    Armour,
    CombatResult,
    FaithDeed,
    FaithLevel,
    Gear,
    Gift,
    Language,
    Origin,
    Profession,
    Race,
    Rulebook,
    Skill,
    Supply,
    Trait,
    Weapon,
)
from rules.models.rulebook import Row, Sourced

# A table comes after those that it refers to.
TABLES: dict[str, type[Row]] = {
    "languages": Language,
    "races": Race,
    "professions": Profession,
    "ages": Age,
    "skills": Skill,
    "gifts": Gift,
    "faith-levels": FaithLevel,
    "faith-deeds": FaithDeed,
    "supplies": Supply,
    "weapons": Weapon,
    "armour": Armour,
    "gamebook-gear": Gear,
    "combat-results": CombatResult,
}

M = TypeVar("M", bound=models.Model)


def fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def install_rulebooks() -> None:
    """Load each starter table that has never been loaded."""
    for game in Game:
        name = f"{game.label} starter tables"
        Rulebook.objects.get_or_create(game=game, is_starter=True, defaults={"name": name})
    for table, model in TABLES.items():
        rulebook = Rulebook.starter(model.GAME)
        if rulebook.first_install(table):
            load_table(table, model, rulebook=rulebook)
            if model is Race:
                load_table("traits", Trait, scope={"rulebook": rulebook})


def load_table(table: str, model: type[M], scope: Any = None, **shared: Any) -> list[M]:
    """Add a file's rows. Related rows are looked for within `scope`, or else `shared`."""
    text = files("rules").joinpath("data", f"{table}.csv").read_text(encoding="utf-8")
    rows = csv.DictReader(text.splitlines())
    return [_add_row(model, cells, scope or shared, shared) for cells in rows]


def _add_row(model: type[M], cells: dict[str, str], scope: Any, shared: dict[str, Any]) -> M:
    origins = _origins(cells.pop("from_game", "")) if issubclass(model, Sourced) else {}
    row = model(**shared, **origins)
    many = {}
    for column, text in cells.items():
        field = model._meta.get_field(column)
        if isinstance(field, models.ManyToManyField):
            many[column] = _named(field, scope).filter(name__in=text.split(";"))
        elif isinstance(field, models.Field) and (text or (field.blank and not field.null)):
            setattr(row, column, _value(field, text, scope))
    row.save()
    for column, related in many.items():
        getattr(row, column).add(*related)
    return row


def _origins(from_game: str) -> dict[str, Any]:
    if from_game == "all":
        return {"origin": Origin.GAME}
    columns = filter(None, from_game.split(";"))
    return {"origin": Origin.STAND_IN, "column_origins": dict.fromkeys(columns, Origin.GAME)}


def _value(field: "models.Field[Any, Any]", text: str, scope: Any) -> Any:
    if isinstance(field, models.ForeignKey):
        return _named(field, scope).get(name=text)
    if isinstance(field, models.JSONField):
        return text.split(";") if text else []
    return text == "yes" if isinstance(field, models.BooleanField) else field.to_python(text)


def _named(field: Any, scope: Any) -> models.QuerySet[Any]:
    rows: models.QuerySet[Any] = field.related_model.objects.filter(**scope)
    return rows
