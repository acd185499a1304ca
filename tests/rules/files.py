"""Making spreadsheets, and loading them into the starter tables."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from rules.models import Rulebook
from rules.services.catalogue import TABLES
from rules.services.table_files import export_rows, read_table
from rules.services.table_writer import write_lines

BY_SLUG = {table.slug: table for table in TABLES}


def load(slug, data, whole=False):
    table = BY_SLUG[slug]
    data = data.encode() if isinstance(data, str) else data
    return write_lines(table, Rulebook.starter(table.game), read_table(table, data)[0], whole=whole)


def exported(slug):
    return export_rows(BY_SLUG[slug], Rulebook.starter(BY_SLUG[slug].game))


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def workbook_with(rows_xml):
    """A workbook whose one sheet has these rows."""
    source, file = ZipFile(io.BytesIO(workbook(["name"]))), io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as changed:
        for name in source.namelist():
            content = source.read(name).replace(b"</sheetData>", rows_xml + b"</sheetData>")
            changed.writestr(name, content)
    return file.getvalue()


def foes_csv(count, life=5):
    return "name,skill,life_points\n" + "".join(f"Foe {n},8,{life}\n" for n in range(count))
