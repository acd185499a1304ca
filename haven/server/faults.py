"""Tells the errors that are no bug in Haven from those that are, and words them."""

import errno
from collections.abc import Iterator
from http import HTTPStatus

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# SQLite gives the second for a quota or a limit on the file's size.
SQLITE_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
POSTGRESQL_DISK_FULL = "53100"
POSTGRESQL_DEADLOCK = "40P01"
FULL_DISK = (
    "The server's disk is full, so nothing was saved. Tell the site's owner. "
    "You can still read, print and export."
)
CHANGED_MEANWHILE = (
    "That was deleted or changed elsewhere just now. Reload to see how things stand."
)


def is_full_disk(error: BaseException) -> bool:
    return any(
        getattr(each, "sqlite_errorname", "") in SQLITE_CANNOT_WRITE
        or getattr(each, "sqlstate", "") == POSTGRESQL_DISK_FULL
        or getattr(each, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        for each in _with_causes(error)
    )


def is_race(error: BaseException) -> bool:
    """Whether it is what a request raises when another has just deleted or changed its rows."""
    # Django raises a plain DatabaseError when `save(update_fields=...)` finds no row.
    return (
        isinstance(error, ObjectDoesNotExist | IntegrityError)
        or (type(error) is DatabaseError and error.__cause__ is None)
        or getattr(error.__cause__, "sqlstate", "") == POSTGRESQL_DEADLOCK
    )


def is_number_too_large(error: BaseException) -> bool:
    """Whether SQLite refused a number, which Django lets through in a list of ids."""
    return isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)


def refusal_page(request: HttpRequest, cause: str, status: HTTPStatus) -> HttpResponse:
    return render(request, "refused.html", {"cause": cause}, status=status)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
