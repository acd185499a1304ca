"""What each release stored, in `tests/released/`, still opens whole."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from characters.services.portraits import portrait_of
from characters.services.transfer.exporting import export_character
from characters.services.transfer.importing import import_character
from rules.models import Rulebook
from rules.services.catalogue import TABLES
from rules.services.table_files import read_table
from rules.services.table_writer import write_lines
from tests.adventures.helpers import add_adventure
from tests.characters.helpers import fresh
from tests.haven.server import Browser, free_port, haven, serving
from tests.pages import Visitor, select
from tests.pictures import is_red_over_blue

RELEASED = Path(__file__).parents[1] / "released"


def name_of(file):
    return f"{file.parent.name}/{file.name}"


@pytest.mark.parametrize(
    "release",
    sorted(file.parent for file in RELEASED.glob("*/site.zip")),
    ids=lambda folder: folder.name,
)
def test_what_each_release_stored_still_opens(release, tmp_path, empty_database):
    """`expected.json` has a password, and words that each page showed in that release."""
    expected = json.loads((release / "expected.json").read_text())
    assert haven(tmp_path, "restore", release / "site.zip", **empty_database).returncode == 0
    with serving(tmp_path, free_port(), **empty_database) as server:
        referee = Visitor(Browser(server.url))
        referee.post("/accounts/login/", expected["referee"])
        for url, words in expected["pages"].items():
            assert words in referee.read(url), url
        for url, choice in expected["open_fights"].items():
            form = referee.form(url, "choose") | {"choice": choice}
            assert referee.client.post(url, form).status_code == 302, url
            # The second takes back a move that the release itself stored.
            for _ in range(2):
                assert referee.client.post(url, referee.form(url, "undo")).status_code == 302, url
        for url, (choice, heading) in expected.get("choices", {}).items():
            buttons = select(referee.get(url), 'button[name="step"]')
            (step,) = (each.attrs["value"] for each in buttons if choice in each.text())
            assert heading in referee.do(url, "step", step=step), url


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/*.adventure.zip")), ids=name_of)
def test_each_releases_adventures_are_added_again(player, file):
    edition = add_adventure(player.user, file.read_bytes()).edition
    with ZipFile(file) as archive:
        (text,) = (archive.read(name) for name in archive.namelist() if name.endswith(".md"))
        pictures = len(archive.namelist()) - 1
    assert (edition.source, edition.pictures.count()) == (text.decode(), pictures)
    assert not edition.problems


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/tables.zip")), ids=name_of)
def test_each_releases_tables_are_imported_with_every_column(db, file):
    tables = {f"{table.slug}.csv": table for table in TABLES}
    with ZipFile(file) as archive:
        for name in archive.namelist():
            data, table = archive.read(name), tables[name]
            lines, notes = read_table(table, data)
            write_lines(table, Rulebook.starter(table.game), lines, whole=True)
            assert (len(lines), notes) == (len(data.splitlines()) - 1, []), name


def keeps_every_value(old, new):
    """Later releases may add fields, but must keep every value."""
    if isinstance(old, dict):
        return all(
            keeps_every_value(value, new[name]) for name, value in old.items() if name != "version"
        )
    return (
        len(old) == len(new) and all(map(keeps_every_value, old, new))
        if isinstance(old, list)
        else old == new
    )


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/*.character.json")), ids=name_of)
def test_each_releases_characters_still_open_whole(player, file):
    stored, character = (
        json.loads(file.read_text()),
        import_character(player.user, file.read_bytes()),
    )
    # An import makes a picture afresh, so its bytes differ.
    if stored.pop("portrait", None):
        assert is_red_over_blue(portrait_of(character))
    assert keeps_every_value(stored, json.loads(json.dumps(export_character(fresh(character)))))
    assert character.name in player.read(character.get_absolute_url())
