"""Any text is read or refused, and any play of any book keeps the sheet in range."""

import json
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.services import undo
from characters.services.journal import Author
from characters.services.sheets import build_sheet
from characters.services.snapshots import snapshot
from characters.services.transfer.exporting import export_file
from characters.services.transfer.importing import import_character
from rules.engine.adventures.book import Section
from rules.engine.adventures.parsing.directives import ALL
from rules.engine.adventures.parsing.parser import read_book
from rules.engine.terms import Score
from tests.adventures.helpers import FERRY, Reader, crusader_with, hero_with
from tests.adventures.random_play import play_by_chance
from tests.characters.helpers import fresh

WORDS = (
    "has|noted|visited|rolled|passed|won|is|knows|not|and|or|all|for|initial|ally|Skill|"
    "Life Points|Hit Points|Faith|Rope|Eel|weapon|damage|escape after|rounds|hours|win|"
    "lose 2 Skill|turn to 1|"
    '¥|0|1|2|2D|1/2D|99999999999|²|٣|-2|+|>=|=|#|#1|:|,|;|.|(|)|[|]|"|*|_|`|!|\\|%00|{#a}|[2]|'
    "[a](#1)|![a](b)|[a](tap:)|\n|\n\n|\n- |\n  |\n> |\n## |\n```fight\n|\n```\n|<!--|-->"
)
PIECES = [*(f"@{name} " for name in ALL), *WORDS.split("|"), "|"]
SOUP = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map(" ".join)


def check_read_or_refused(text):
    book = read_book(text)
    assert all(problem.line >= 1 and problem.message for problem in book.problems)
    for section in book.sections.values():
        assert msgspec.json.decode(msgspec.json.encode(section), type=Section) == section
    json.dumps(msgspec.to_builtins(book.as_data()))


@settings(max_examples=1500)
@given(st.sampled_from(["gamebook", "crusaders"]), st.sampled_from(PIECES), SOUP)
def test_any_section_is_read_or_refused(game, first, rest):
    check_read_or_refused(f"# T\ngame: {game}\n## 1\n{first}{rest}")


@settings(max_examples=300)
@given(st.integers(0, len(FERRY)), st.integers(0, 30), SOUP)
def test_any_damage_to_a_book_is_read_or_refused(start, length, put_in):
    check_read_or_refused(FERRY[:start] + put_in + FERRY[start + length :])


BOTH = [
    *("@gain ¥999999999", "@lose ¥7", "@lose all money", "@gain 9999 Torches", "@lose 2D Torches"),
    *("@lose 1D Life Points", "@gain 999 Life Points", "@lose all things", "@gain Dagger, Rope"),
    *("@note A +9999", "@note A -1", "@forget A", "@condition Wet", "@cure Wet", "@eat"),
    *("@wait 365 days", "@rest 8 hours", "@roll 2D", "@test Luck", "@offer Rope for ¥3"),
    *("@combat unarmed, ends after 2 rounds", "@combat ally Wolf", "@fight Giant rat"),
]
OWN = {
    "gamebook": [
        *("@gain 999 initial Skill", "@lose 999 initial Strength", "@lose 3D Psi", "@test Psi -9"),
        *("@curse 20 Strength: Hex", "@cure Hex", "@gain all Psi", "@gain Meal", "@combat Hybrid"),
    ],
    "crusaders": [
        *("@gain 999 Faith", "@lose 999 Faith", "@gain 1 level", "@test Healing 9"),
        *("@resist charm 9", "@test Climbing -9D 5", "@if defeated @gain 1 Hit Point"),
    ],
}
GUARDS = [
    "",
    "",
    "@once ",
    "@if passed ",
    "@if A > 0 ",
    "@if not has Rope ",
    "@if won or rolled 7+ ",
]


def random_book(game, random):
    def line():
        return random.choice(GUARDS) + random.choice(BOTH + OWN[game])

    text = f"# Random\ngame: {game}\n"
    for name in range(1, 7):
        text += f"## {name}\n" + "\n".join(line() for _ in range(5))
        text += f"\n\n- [a](#{random.randint(1, 6)})\n- [b](#{random.randint(1, 6)}) {line()}\n"
    return text


def check_ranges(playing):
    character = playing.adventurer.character
    sheet = build_sheet(character)
    assert 0 <= character.money <= 10**9
    assert 0 <= sheet.life <= sheet.max_life
    assert all(0 < own.quantity <= 9999 for own in sheet.kit)
    assert all(0 < abs(count) <= 9999 for count in playing.memory.codewords.values())
    if character.campaign.is_gamebook:
        gauges = [character.hero.gauge(score) for score in Score]
        assert all(0 <= gauge.current <= gauge.initial <= 999 for gauge in gauges)
    else:
        assert abs(character.crusader.faith) <= 999


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", OWN)
def test_random_play_stays_in_range_and_is_undone_whole(db, game, seed):
    random = Random(seed)
    character = hero_with(life=60) if game == "gamebook" else crusader_with()
    before = snapshot(character)
    reader = Reader(random_book(game, random), character)
    check_ranges(play_by_chance(character, random, 25, check_ranges))
    assert reader.reload().page.status_code == 200
    import_character(reader.user, export_file(fresh(character)).text.encode())
    while undo.next_to_undo(character):
        undo.undo_latest(fresh(character), Author(reader.user))
    assert _unordered(snapshot(fresh(character))) == _unordered(before)


def _unordered(data):
    return {
        key: sorted(map(repr, part)) if isinstance(part, list) else part
        for key, part in data.items()
    }
