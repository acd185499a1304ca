"""These tests run the real server, on whichever database the tests use."""

from uuid import uuid4

import pytest
from django.db import connection

from tests.factories import UserFactory
from tests.haven.server import Browser, free_port, postgresql_url, serving, sharing_the_database
from tests.pages import Visitor


@pytest.fixture
def server(transactional_db, tmp_path):
    with serving(
        tmp_path, free_port(), "--workers", "2", **sharing_the_database(tmp_path)
    ) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def remote_player(server):
    return Visitor(Browser(server.url), UserFactory())


@pytest.fixture
def empty_database(transactional_db):
    """The variables that name a database with no tables; on SQLite any new folder is one."""
    if connection.vendor == "sqlite":
        yield {}
        return
    name = f"test_{uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield {"HAVEN_DATABASE_URL": postgresql_url(name)}
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
