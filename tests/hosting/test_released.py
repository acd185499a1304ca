"""What each release stored, in `tests/released/`, still opens whole."""

import json
from pathlib import Path

import pytest

from tests.haven.server import Browser, free_port, haven, serving
from tests.pages import Visitor

RELEASED = Path(__file__).parents[1] / "released"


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
