import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def roll(*arguments):
    return call_command("roll", *arguments, stdout=StringIO())


def test_it_uses_the_faces_given():
    assert roll("2D+1", "--dice", "3,5") == "2D+1: [3] [5] = 9"
    expected = {"code": "1D(1-4)", "dice": [6, 5, 2], "total": 2}
    assert json.loads(roll("1D(1-4)", "--dice", "6,5,2", "--json")) == expected


def test_it_rolls():
    result = json.loads(roll("2d6+6", "--json"))
    assert len(result["dice"]) == 2
    assert result["total"] == sum(result["dice"]) + 6


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["1da"], "not a die code"), (["1D", "--dice", "1,2"], "too many")]
)
def test_it_names_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        roll(*arguments)
