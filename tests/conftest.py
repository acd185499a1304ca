import gc
import shutil
from collections import deque

import pytest
from django.db import connection
from django.template import RequestContext, Template
from django.test import Client, TransactionTestCase, override_settings
from django.test.signals import template_rendered
from hypothesis import settings

from rules.engine.dice import RandomDice
from tests.factories import UserFactory
from tests.group import Group
from tests.haven.server import free_port, haven, serving, sharing_the_database
from tests.new_database import go_back_to, keep_copy
from tests.pages import Visitor

# The same examples on every run, so that a failure is never a fluke.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--require-browser", action="store_true", help="fail without Chromium")


@pytest.fixture(scope="session", autouse=True)
def static_files_found_when_asked_for():
    """Else each new test client lists every static file. A real server still lists them."""
    with override_settings(WHITENOISE_AUTOREFRESH=True):
        yield


@pytest.fixture(scope="session", autouse=True)
def less_garbage_collection():
    """As in a worker of the server."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def only_a_pages_own_context_is_kept(django_test_environment):
    """Else the test client copies the context of every include and widget of every page."""

    def render(template, context):
        if isinstance(context, RequestContext) and context.template is template:
            template_rendered.send(sender=template, template=template, context=context)
        return template.nodelist.render(context)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "_render", render)
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, tmp_path_factory):
    """On SQLite, gives a folder with a copy of the new database, to which tests go back."""
    if connection.vendor != "sqlite":
        yield None
        return
    file = tmp_path_factory.mktemp("migrated") / "haven.sqlite3"
    with django_db_blocker.unblock():
        keep_copy(file)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: go_back_to(file))
        yield file.parent


@pytest.fixture(scope="session")
def migrated_folder(django_db_setup, tmp_path_factory):
    if django_db_setup:
        return django_db_setup
    folder = tmp_path_factory.mktemp("migrated")
    assert haven(folder, "migrate").returncode == 0
    return folder


@pytest.fixture
def new_site(migrated_folder, tmp_path):
    """Makes a data folder as `haven migrate` would leave it, which takes that some seconds."""

    def make(name=""):
        return shutil.copytree(migrated_folder, tmp_path / name, dirs_exist_ok=True)

    return make


@pytest.fixture
def dice(monkeypatch):
    """Faces added to this come up first; after them the dice are random again."""
    script, throw = deque(), RandomDice.throw

    def scripted(self, count, sides, purpose):
        return [
            script.popleft() if script else throw(self, 1, sides, purpose)[0] for _ in range(count)
        ]

    monkeypatch.setattr(RandomDice, "throw", scripted)
    yield script
    assert not script, "Some scripted dice were never rolled."


@pytest.fixture
def jobs_at_once(monkeypatch):
    """A page's long work is done before it answers, in the test's own transaction."""
    monkeypatch.setattr("haven.jobs.in_background", lambda run: run())
    # Nobody can ask again meanwhile, so on a busy machine the job would stop as unwanted.
    monkeypatch.setattr("haven.jobs.WANTED_SECONDS", 3600)


@pytest.fixture
def no_jobs(monkeypatch):
    """A page's long work waits for ever, as when the server has no room for it."""
    monkeypatch.setattr("haven.jobs.Jobs._start", lambda *arguments: None)


@pytest.fixture
def player(db):
    return Visitor(Client(), UserFactory())


@pytest.fixture
def stranger(db):
    return Visitor(Client(), UserFactory())


@pytest.fixture
def visitor(db):
    return Visitor(Client())


@pytest.fixture
def owner(db):
    return Visitor(Client(), UserFactory(is_staff=True, is_superuser=True))


@pytest.fixture
def crusaders_group(db):
    return Group("crusaders")


@pytest.fixture
def gamebook_group(db):
    return Group("gamebook")


def _serving_the_tests_database(folder):
    # PostgreSQL lists connections under this name, which tells two servers apart.
    variables = sharing_the_database(folder) | {"PGAPPNAME": folder.name}
    return serving(folder, free_port(), "--workers", "2", **variables)


@pytest.fixture(scope="session")
def lasting_server(django_db_setup, tmp_path_factory):
    with _serving_the_tests_database(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(lasting_server, transactional_db):
    """The real server, with two workers, on the tests' database. Other tests use it too."""
    logged = len(lasting_server.log.read_text())
    yield lasting_server
    assert "Traceback" not in lasting_server.log.read_text()[logged:]


@pytest.fixture
def own_server(transactional_db, tmp_path):
    """As `server`, for a test that stops it or looks into its processes."""
    with _serving_the_tests_database(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log.read_text()
