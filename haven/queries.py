"""Queries whose SQL is written once or by hand, for the pages that a table asks for all evening.

Django takes far longer to write a small query than the database takes to answer it. Every
call asks the database, so nothing here can go stale.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction
from django.db.models import BigIntegerField, Expression, Model, QuerySet
from django.db.models.signals import post_save, pre_save
from django.db.models.sql.compiler import SQLCompiler
from django.http import Http404

P = ParamSpec("P")
Row = TypeVar("Row")
Value = TypeVar("Value")
M = TypeVar("M", bound=Model)


def compiled_once(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Positional arguments are ids and keys for exact lookups. The function runs once for each
    connection, with placeholders for them, so it must not test them. Keyword arguments shape the
    query, so it runs once more for each new set of those. It cannot prefetch.
    """

    @wraps(build)
    def fetch(*values: P.args, **shape: P.kwargs) -> list[Row]:
        if any(map(_is_too_large, values)):
            return []
        query = _compiled(build, len(values), shape)
        return query.rows_from(query.run(values))

    return fetch


def compiled_as(
    convert: Callable[[Any], Value],
) -> Callable[[Callable[P, QuerySet[Any]]], Callable[P, tuple[Value, ...]]]:
    """Like `compiled_once`, but give the unchangeable value that `convert` makes of each row.

    The query runs each time. While its answer stays the same, no row is built or converted again.
    """

    def decorate(build: Callable[P, QuerySet[Any]]) -> Callable[P, tuple[Value, ...]]:
        @wraps(build)
        def fetch(*values: P.args, **shape: P.kwargs) -> tuple[Value, ...]:
            query = _compiled(build, len(values), shape)
            answer = query.run(values)
            if answer != query.last_answer:
                query.last_values = tuple(map(convert, query.rows_from(answer)))
                query.last_answer = answer
            return query.last_values

        return fetch

    return decorate


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def first_or_404(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def row_id(text: str) -> int:
    """The id that a form or an address gives. For any other text it is 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < len(str(BigIntegerField.MAX_BIGINT)) else 0


def raise_version(row: Model, *, seen: int | None = None, **values: Any) -> bool:
    """Lock a row and add one to its stored `version`, setting any other `values` too.

    Returns False if the row is gone, or if `seen` is given and is no longer its version.
    """
    if seen is None:
        return _update(row, values, "version = version + 1")
    return _update(row, values, "version = version + 1", version=seen)


def save_fields(row: Model, *names: str) -> None:
    """Save those fields of a row, as `save(update_fields=names)` would."""
    if type(row).save is not Model.save or row._meta.pk.column != "id":
        row.save(update_fields=names)
        return
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    with _as_in_save(row, frozenset(names)):
        if not _update(row, {field.name: field.pre_save(row, False) for field in fields}):
            raise DatabaseError("The row that was to be saved has gone.")


def insert(row: M) -> M:
    """Save a new row, and return it."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    is_sqlite = connection.vendor == "sqlite"
    with _as_in_save(row, None), connection.cursor() as cursor:
        values = [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
        cursor.execute(sql if is_sqlite else f"{sql} RETURNING id", values)
        row.pk = cursor.lastrowid if is_sqlite else cursor.fetchone()[0]
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@contextmanager
def _as_in_save(row: Model, update_fields: frozenset[str] | None) -> Iterator[None]:
    """Send the signals of `Model.save`, and spoil the transaction at an error as it does."""
    about = {"instance": row, "raw": False, "using": DEFAULT_DB_ALIAS}
    pre_save.send(type(row), update_fields=update_fields, **about)
    with transaction.mark_for_rollback_on_error():
        yield
    post_save.send(type(row), created=update_fields is None, update_fields=update_fields, **about)


def _update(row: Model, values: dict[str, Any], *also: str, **only_if: int) -> bool:
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [meta.get_field(name) for name in values]
    changes = ", ".join([*also, *(f'"{field.column}" = %s' for field in fields)])
    where = {"id": row.pk} | only_if
    tests = " AND ".join(f"{column} = %s" for column in where)
    parameters = [field.get_db_prep_save(values[field.name], connection) for field in fields]
    with connection.cursor() as cursor:
        sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE {tests}'
        cursor.execute(sql, [*parameters, *where.values()])
        return bool(cursor.rowcount)


def _is_too_large(value: object) -> bool:
    return isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT


def _compiled(build: Callable[..., Any], arguments: int, shape: dict[str, Any]) -> "_Compiled":
    # A connection belongs to one thread, and so does all that it keeps.
    known = vars(connections[DEFAULT_DB_ALIAS]).setdefault("compiled_queries", {})
    key = (build, *shape.items())
    if key not in known:
        known[key] = _Compiled(build(*map(_Placeholder, range(arguments)), **shape))
    query: _Compiled = known[key]
    return query


class _Placeholder(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled(SQLCompiler):
    """A compiler that keeps its SQL, and fills in new values each time that it is run."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        super().__init__(queryset.query, connections[queryset.db], queryset.db)
        self.sql, self.parameters = super().as_sql()
        self.queryset = queryset.all()
        # Django runs a queryset with whatever its query gives here.
        vars(self.queryset.query)["get_compiler"] = lambda *args, **kwargs: self
        self.last_answer: list[Any] = []
        self.last_values: tuple[Any, ...] = ()

    def run(self, values: Sequence[object]) -> list[Any]:
        """Return the database's answer as it comes, in chunks of tuples."""
        self.values = values
        return list(super().execute_sql() or ())

    def rows_from(self, answer: list[Any]) -> list[Any]:
        if not answer:
            return []
        self.answer = answer
        # Iterating the queryset itself would keep its rows, and copying it first is slow.
        rows: Any = self.queryset._iterable_class(self.queryset)
        return list(rows)

    def execute_sql(self, *args: Any, **kwargs: Any) -> Any:
        """Django calls this as it builds the rows, and gets the answer that is already in hand."""
        return vars(self).pop("answer")

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, Any]:
        return self.sql, [
            self.values[each.place] if isinstance(each, _Placeholder) else each
            for each in self.parameters
        ]

    def get_converters(self, expressions: Any) -> Any:
        return self._converters

    @cached_property
    def _converters(self) -> Any:
        return super().get_converters([column for column, *_ in self.select[: self.col_count]])

    def has_composite_fields(self, expressions: Any) -> bool:
        return False
