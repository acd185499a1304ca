"""These tests run the real server, on whichever database the tests use."""

from uuid import uuid4

import pytest
from django.db import connection

from tests.factories import UserFactory
from tests.haven.server import Browser, postgresql_url
from tests.pages import Visitor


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
