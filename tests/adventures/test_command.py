"""`haven adventure check`."""

import json

from tests.adventures.helpers import (
    FERRY,
)
from tests.haven.server import haven


def test_the_check_command_needs_no_database(tmp_path):
    (tmp_path / "ferry.md").write_text(FERRY, "utf-8")
    result = haven(tmp_path / "data", "adventure", "check", tmp_path / "ferry.md", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["start"], report["problems"]) == (0, "landing", [])
    assert report["sections"][5] == {
        "name": "far-bank",
        "links": ["40"],
        "foes": [{"name": "Toll-wolf", "skill": 9, "life_points": 8}],
    }
    assert not any(file.stat().st_size for file in tmp_path.rglob("*.sqlite3"))


def test_the_check_command_exits_with_1_on_an_error(tmp_path):
    (tmp_path / "bad.md").write_text("# T\n## 1\n@fight 2 Bandits\nTurn to 2.\n@end win")
    result = haven(tmp_path, "adventure", "check", tmp_path / "bad.md")
    assert result.returncode == 1
    assert (
        result.stdout
        == "Line 4: There is no section #2. (dead-link)\nT: 1 section, 1 error, 0 warnings.\n"
    )
    missing = haven(tmp_path, "adventure", "check", tmp_path / "none.md", "--json")
    assert "Cannot read" in json.loads(missing.stdout)["problems"][0]["message"]
