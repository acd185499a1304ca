"""The warnings about a book that can be read."""

import pytest

from rules.engine.adventures.checks.warnings import checked
from tests.adventures.helpers import FERRY, parsed

WIN = "\n## Win\n@end win"


def problems(text):
    """The kind and section of each problem, in a book whose sections are separated by `//`."""
    book = checked(parsed("# T\n## " + text.replace("//", "\n## ").replace("; ", "\n") + WIN))
    return [(each.kind, each.section) for each in book.problems]


def test_the_sample_has_none():
    assert checked(parsed(FERRY)).problems == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1; [a](#win)//2; [a](#3)//3; [a](#win)", [("unreachable", "2"), ("unreachable", "3")]),
        ("1; @answer x #2; @go #win//2; @end lose", []),
        ("1; [2] [a](#win)//2; Words.", [("dead-end", "2")]),
        ("1; @combat escape; @fight Orc; [a](#win)", [("dead-end", "1")]),
        ("1; @combat ends after 2 rounds; @fight Orc; @if won @go #win", [("dead-end", "1")]),
        ("1; @combat escape; @fight Orc; @if escaped @end lose; [a](#win)", []),
        ("1; [2] [a](#win)//2; [3]//3; [2]", [("trap", "2")]),
        ("1; [2] [a](#win)//2; [2]", [("trap", "2")]),
        ("1; [2]//2; [1] [a](#win)", []),
        ("1; @end lose", [("no-win", "1"), ("unreachable", "win")]),
    ],
)
def test_the_shape_of_a_book(text, expected):
    assert problems(text) == expected


@pytest.mark.parametrize(
    ("text", "sections"),
    [
        ("1; - [a](#win) @if has Brass key", ["1"]),
        ("1; - [a](#win) @lose Brass key", ["1"]),
        ("1; @if noted X @go #win", ["1"]),
        ("1; - [a](#win) @if X >= 2", ["1"]),
        ("1; - [a](#2) @if noted X//2; @note X; [a](#win)", ["1"]),
        ("1; [2] [3]//2; @note X; [a](#win)//3; - [a](#win) @if noted X", ["3"]),
        ("1; - [a](#win) @note X; - [b](#2)//2; - [a](#win) @if noted X", ["2"]),
        ("1; - [a](#2) @note X//2; - [a](#win) @if noted X", []),
        ("1; - [a](#win) @if noted X; - [b](#2)//2; @note X; [1]", []),
        ("1; @offer Brass key; - [a](#win) @if has brass keys", []),
        ("1; - [a](#win) @if has Rope", []),
        ("1; - [a](#win) @if not noted X", []),
        ("1; - [a](#win) @if noted X or Skill > 9", []),
        ("1; @if noted X: Words.; [a](#win)", []),
    ],
)
def test_a_choice_that_is_never_true(text, sections):
    assert problems(text) == [("never-true", name) for name in sections]


@pytest.mark.parametrize(
    ("lines", "is_endless"),
    [
        ("@gain ¥5; [1]", True),
        ("@gain Meal; [1]", True),
        ("@gain 1 initial Skill; [1]", True),
        ("- [a](#1) @gain ¥1", True),
        ("@gain ¥5; - [a](#1) @lose ¥4", True),
        ("@test Skill; @if passed @gain ¥5; [1]", True),
        ("@if not noted X @gain ¥5 @note X; - [a](#1) @forget X", True),
        ("@gain ¥5; - [a](#1) @lose ¥5", False),
        ("- [a](#1) @lose ¥3 @gain Meal", False),
        ("@gain 2 Life Points; [1]", False),
        ("@once @gain ¥5; [1]", False),
        ("@offer Meal; [1]", False),
        ("@if not visited #1 @gain ¥5; [1]", False),
        ("@if not noted X @gain ¥5 @note X; [1]", False),
        ("@if noted X: No.; @else @gain ¥5 @note X; [1]", False),
        ("@if not has Meal @gain Meal; [1]", False),
        ("@gain ¥5; @note N +1; - [a](#1) @if N < 3", False),
        ("@gain ¥5; - [a](#1) @once", False),
        ("@gain Key; @lose Key; [1]", False),
        ("- [a](#win) @gain ¥5; - [b](#1)", False),
    ],
)
def test_an_endless_gain(lines, is_endless):
    assert problems(f"1; {lines}; ; [on](#win)") == [("endless-gain", "1")] * is_endless


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("@lose 2 Life Pionts", "Life Points"),
        ("@gain 1 Skil", "Skill"),
        ("@gain 5 gold peices", "gold pieces"),
        ("@gain Lanturn", "Lantern"),
        ("@gain Brass key; @lose Brass key; @if has Bras key @eat", "Brass key"),
        ("@item Orcbane: damage 5; @gain Orcbain, Orc bane", "Orcbane"),
        ("@gain Key 12, Key 13, Rune A, Rune B, Robe, Red gem, Red key", None),
        ("@item Gold ring; @item Gold king; @gain Gold ring, Gold king", None),
    ],
)
def test_a_near_miss(lines, meant):
    book = checked(parsed("# T\nplay: refereed\n## 1\n" + lines.replace("; ", "\n") + "\n## Alone"))
    assert {each.message.rpartition("mean ")[2] for each in book.problems} == (
        {f"{meant}?"} if meant else set()
    )


def test_a_book_with_no_end_has_no_dead_end():
    assert checked(parsed("# T\n## 1\nTurn to 2.\n## 2\nThe end.")).problems == ()


def test_each_warning_leads_to_its_own_line():
    book = parsed(f"# T\n## 1\n@gain ¥1\n\n- [a](#1)\n- [b](#win) @if noted X\n\n@lose 1 Skil{WIN}")
    found = [(each.kind, each.line) for each in checked(book).problems]
    assert found == [("endless-gain", 3), ("never-true", 6), ("near-miss", 8)]
