"""A large or sparse spreadsheet is read quickly, or refused at once."""

import io
from itertools import takewhile
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import GamebookFoe
from rules.engine.errors import RuleError
from rules.models import Language, Rulebook
from rules.services.spreadsheets import read_file
from rules.services.table_files import read_table
from rules.services.table_plan import TablePlan
from rules.services.table_writer import write_lines
from tests.pages import text_of
from tests.rules.files import BY_SLUG, exported, foes_csv, load, workbook_with

pytestmark = pytest.mark.django_db


def test_a_row_of_millions_of_empty_cells_is_refused_unread(monkeypatch):
    data = workbook_with(b"<row>" + b"<c/>" * 4_000_000 + b"</row>")
    monkeypatch.delattr("openpyxl.load_workbook")
    with pytest.raises(RuleError, match="too many cells"):
        load("languages", data)


def test_a_million_line_ends_are_not_kept():
    data = b"name\nWelsh" + b"\n" * 999_000
    assert all(len(grid) <= 4000 for grid in read_file(data)[0])
    assert load("languages", data).added == ["Welsh"]


def test_a_row_beyond_thousands_of_blank_ones_is_not_passed_over():
    with pytest.raises(RuleError, match="more than 2,000 rows"):
        load("languages", "name\nWelsh" + "\n" * 9000 + "Manx")


def test_a_header_of_over_a_hundred_columns_is_refused():
    with pytest.raises(RuleError, match="more than 100 columns"):
        load("languages", "name" + ",x" * 100)
    assert load("languages", "name" + "," * 5000 + "\nWelsh" + "," * 5000).added == ["Welsh"]


def test_a_preview_writes_nothing():
    table = BY_SLUG["gamebook-foes"]
    lines = read_table(table, foes_csv(2000).encode())[0]
    with CaptureQueriesContext(connection) as queries:
        report = write_lines(table, Rulebook.starter(table.game), lines, whole=True, preview=True)
    assert len(report.added) == 2000
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_import_writes_in_bulk_and_only_once_all_is_checked():
    load("gamebook-foes", foes_csv(100))
    with CaptureQueriesContext(connection) as queries:
        report = load("gamebook-foes", foes_csv(200, life=6))
    assert len(report.changed) == 100
    verbs = [query["sql"].split()[0] for query in queries]
    assert len(verbs) - verbs.index("SAVEPOINT") < 12
    assert GamebookFoe.objects.filter(name__startswith="Foe ", life_points=6).count() == 200


def test_a_table_that_changes_while_a_file_is_checked_is_left_alone(monkeypatch):
    remove_rest = TablePlan.remove_rest

    def meanwhile(plan, **options):
        remove_rest(plan, **options)
        Language.objects.create(rulebook=plan.rulebook, name="Welsh")

    monkeypatch.setattr(TablePlan, "remove_rest", meanwhile)
    with pytest.raises(RuleError, match="changed just now"):
        load("languages", "name\nManx\nWelsh")
    assert not Language.objects.filter(name="Manx").exists()


def test_a_weapon_must_name_a_combat_skill():
    with pytest.raises(RuleError, match="Row 2, skill"):
        load("weapons", "name,price,damage,attack,skill\nOar,1,1D,melee,Swimming")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_table_too_large_for_one_import_is_exported_in_parts(owner, kind):
    load("gamebook-foes", foes_csv(2000))
    before = exported("gamebook-foes")

    reply = owner.get(f"/admin/combat/gamebookfoe/export/gamebook-foes.{kind}")

    archive = ZipFile(io.BytesIO(reply.content))
    reports = [load("gamebook-foes", archive.read(name)) for name in archive.namelist()]
    assert len(reports) == 2
    assert sum(report.unchanged for report in reports) == len(before) - 1


def test_admins_preview_opens_no_transaction(owner):
    file = SimpleUploadedFile("foes.csv", foes_csv(5).encode())
    url = "/admin/combat/gamebookfoe/import/gamebook-foes/file/"
    owner.post(url, file=SimpleUploadedFile("foes.csv", b"name"))

    with CaptureQueriesContext(connection) as queries:
        assert "Foe 4" in text_of(owner.post(url, file=file, submission="one"))

    planning = takewhile(lambda query: "combat_gamebookfoe" not in query["sql"], queries)
    verbs = [query["sql"].split()[0] for query in planning]
    assert verbs.count("SAVEPOINT") == verbs.count("RELEASE")
