import json
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import RuleError
from rules.engine.stat_blocks.errors import StatBlockError
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.text import decode_text
from tests.engine.table import CLUB, SWORD, Table, hero

SAMPLES = Path(__file__).with_name("stat-blocks")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
CAUSES = {
    "refused-gap.txt": r"Line \d+: a roll of 7 has no band",
    "refused-group.txt": r"Line \d+: 2 Skills for 3 foes",
    "refused-no-life.txt": r"Line \d+: Shade has no Life Points",
    "refused-unclear-band.txt": r"Line \d+: this band does not say how much the hero loses",
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def each_line(form):
    return lambda text: "\n".join(form.format(line) for line in text.splitlines())


def wrapped(width):
    def wrap(text):
        if text.startswith(" "):  # Nobody wraps a table.
            return text
        lines = text.replace("has a\n", "has a ").replace("until it\n", "until it ").splitlines()
        return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)

    return wrap


RETYPED = {
    "as printed": str,
    "upper": str.upper,
    "lower": str.lower,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "dashes": lambda text: text.replace("-", "—").replace(" to ", " – "),
    "colons": lambda text: re.sub(r"(?i)(skill|points|stamina|hp|melee) +(?=\d)", r"\1: ", text),
    "equals": lambda text: re.sub(r"(?i)(skill|points|vigour|ac|damage) +(?=\d)", r"\1=", text),
    "semicolons": lambda text: text.replace(", ", "; "),
    "tabs": lambda text: text.replace(", ", "\t").replace("   ", "\t"),
    "hard spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "bullets": each_line("- {}"),
    "dots": each_line("• {}"),
    "quoted": each_line("> {}"),
    "bold lines": each_line("**{}**"),
    "bold labels": lambda text: re.sub(r"(?i)(skill|life points|stamina)", r"**\1**", text),
    "prose": lambda text: (
        f"212\nYou run 3 miles for your life. Test your Skill. 2 doors open!\n{text}\n"
        "If you flee, lose 2 Life Points and turn to 17.\n"
    ),
    **{f"wrapped at {width}": wrapped(width) for width in (20, 28, 37, 48, 60)},
}


def includes(found, expected):
    """Names are compared without their case."""
    if isinstance(expected, dict):
        return all(includes(found.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return str(found).casefold() == str(expected).casefold()


@pytest.mark.parametrize("name", EXPECTED)
def test_every_sample_reads_the_same_however_it_is_typed(name):
    for kind, retype in RETYPED.items():
        text = retype(sample(name))
        if name in CAUSES:
            with pytest.raises(StatBlockError, match=f"(?i){CAUSES[name]}"):
                read_stat_blocks(text)
        else:
            found = read_stat_blocks(text).as_data()
            assert includes(found, EXPECTED[name]), (kind, text, found)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_encoding_reads_the_same(encoding):
    text = "BÖG HAG VIGOUR 13\r\nscore 2–5 you lose 2"
    assert decode_text(text.encode(encoding)) == text


def test_it_says_how_other_books_words_are_read():
    assert read_stat_blocks(sample("stamina.txt")).notes == ("Stamina is read as Life Points.",)


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("You must now fight the Cave Troll (Skill 8, Life 9).", [("Cave Troll", 8, 9)]),
        ("1. Rat: Skill 3 LP 2\n2) Bat: Skill 4 LP 1", [("Rat", 3, 2), ("Bat", 4, 1)]),
        ("| Name | Skill | Stamina |\n|--|--|--|\n| Guard 1 | 5 | 6 |", [("Guard 1", 5, 6)]),
        ("Mr. Grim has Skill 7 (with his axe) and Life Points 8", [("Mr. Grim", 7, 8)]),
        ("Life Drinker: Stamina 8, Skill 7", [("Life Drinker", 7, 8)]),
        ("Orc (wounded): Skill 7, HP 3", [("Orc (wounded)", 7, 3)]),
        ("Rat,Skill,3,Life Points,2", [("Rat", 3, 2)]),
        ("Skill 7 Stamina 6", [("Foe", 7, 6)]),
        ("GREAT HORNED\nTOAD SKILL 7 STAMINA 8", [("GREAT HORNED TOAD", 7, 8)]),
        ("CHAPTER TWO\nTOAD SKILL 7 STAMINA 8", [("TOAD", 7, 8)]),
        ("So it is. Sgt. J. Pike: Skill 7, Life 8", [("Sgt. J. Pike", 7, 8)]),
        ("Vampire: Psi 14, Skill 7, Fangs 2, Life 8", [("Vampire", 7, 8)]),
        ("Vampire: Blood Lust 3, Skill 7, Life 8", [("Vampire", 7, 8)]),
        ("OGRE ATTACKS 2 SKILL 7 LUCK 3 STAMINA 8", [("OGRE", 7, 8)]),
        ("Troll 9 Skill 14 Stamina", [("Troll", 9, 14)]),
        (
            "Raider 1 Skill 9 Stamina 14 Raider 2 Skill 8 Stamina 7",
            [("Raider 1", 9, 14), ("Raider 2", 8, 7)],
        ),
    ],
)
def test_other_layouts(text, foes):
    found = read_stat_blocks(text).foes
    assert [(foe.name, foe.stats["skill"], foe.stats["life_points"]) for foe in found] == foes


TWO = "Ape (Life Points 5)\nBat (Life Points 3)\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No foe was found"),
        ("Rat: Skill 7.5, Life 3", "Line 1: Skill must be a whole number up to 999, not “7.5”"),
        ("Rat: Skill 7\nLife 2d6", "Line 2: Life Points must be a whole number"),
        ("Rat: Skill 7, Life 1,000", "not “1,000”"),
        ("Rat: Skill 7, Life 4-6", "not “4-6”"),
        ("Rat: Skill -7, Life 4", "not “-7”"),
        ("Rat: Skill 7, Life 0", "0 Life Points"),
        ("Rat: Life 4, Skill: nine", "“Skill: nine” is not a number"),
        ("Rat: Skill 7, Life 4\nShade: Skill ?, Life ?", "Line 2: Skill must be"),
        ("Shade: Skill 9\nWight: Life Points 9", "Line 1: Shade has no Life Points"),
        ("SKILL STAMINA\nGuard 5 5\nCaptain 7", "Line 3: this row needs a number for each"),
        ("Thug: HP 9, Melee 3, Damage 1D", "Melee: “3” is not a die code"),
        ("Thug: HP 9, Melee 3D\nRat: Skill 3, Life 2", "Line 2: Rat is from the other game"),
        (TWO + "Score 2 to 12: You hit for weapon damage", "Line 3: say which foe"),
        (TWO + "Score 2 to 12: It bites hard", "Line 3: this band does not say"),
        (TWO + "Score 2 to 12: You lose 1 Skill", "only Life Points"),
        (sample("club-bands.txt") + "Rat: Skill 3, Life 2", "Line 6: Rat starts another fight"),
        ("Rat: Skill 3, Life 2\n" * 21, "Line 21: a fight holds at most 20"),
        ("x" * 100_001, "the most is 100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_ambiguous_is_refused_by_its_line(text, cause):
    with pytest.raises(StatBlockError, match=re.escape(cause)):
        read_stat_blocks(text)


@pytest.mark.parametrize("second", ["A bat with 4 Life Points joins in.", "Bat: Skill is 4"])
def test_a_foe_in_words_that_it_cannot_read_is_not_dropped_silently(second):
    notes = read_stat_blocks(f"Rat: Skill 3, Life 2\n{second}").notes
    assert re.fullmatch(r"Line 2: “.*4.*” was left unread.", notes[0])


PIECES = sorted({word for name in EXPECTED for word in sample(name).split()} | {"\n", "/", "?"})


@settings(max_examples=400)
@given(
    st.sampled_from(["", *map(sample, EXPECTED)]),
    st.lists(
        st.tuples(st.integers(0, 400), st.integers(0, 9), st.sampled_from(PIECES) | st.text())
    ),
)
def test_any_text_is_read_or_refused(text, edits):
    for at, cut, piece in edits:
        text = f"{text[:at]} {piece}{text[at + cut :]}"
    try:
        reading = read_stat_blocks(text)
    except StatBlockError:
        return
    assert len(reading.encounter().foes) == len(reading.as_data()["foes"]) > 0
    assert reading.in_words()


@given(st.binary())
def test_any_bytes_are_text_or_refused(data):
    try:
        assert "\0" not in decode_text(data)
    except RuleError:
        return


@pytest.mark.parametrize(
    ("name", "one"),
    [
        *((name, "Orc") for name in ("3 Orcs", "Three Orcs", "Orcs (3)", "Orc x3", "3 × Orc")),
        ("Orc (x3)", "Orc"),
        ("THREE DIRE WOLVES", "DIRE WOLF"),
        ("3 Men-at-arms", "Man-at-arms"),
        ("You are set upon by three GOBLINS", "GOBLIN"),
    ],
)
def test_a_count_makes_that_many_numbered_foes_with_a_note(name, one):
    reading = read_stat_blocks(f"{name}: Skill 7, Life Points 8")
    assert reading.names == [f"{one} 1", f"{one} 2", f"{one} 3"]
    assert [foe.stats for foe in reading.foes] == [{"skill": 7, "life_points": 8}] * 3
    assert reading.notes[0].endswith("is read as 3 foes.")


@pytest.mark.parametrize("name", ["3 Orc", "Orc (3)", "Two Headed Troll", "Drover and 2 Dogs"])
def test_a_doubtful_count_is_not_passed_over_in_silence(name):
    (note,) = read_stat_blocks(f"{name}: Skill 7, Life Points 8").notes
    assert "is read as one foe" in note


def test_a_hybrid_group_keeps_the_count_that_its_numbers_give():
    reading = read_stat_blocks("2 Mastiffs: Skill 13/11/10, Life Points 5/5/11")
    assert len(reading.foes) == 3
    assert reading.notes == ("“2 Mastiffs” is read as 3 foes.",)


@pytest.mark.parametrize("text", ["3\nOrcs: Skill 7, Life 8", "3\nOrcs\nSkill 7\nLife 8"])
def test_a_number_on_a_line_of_its_own_is_no_count(text):
    assert read_stat_blocks(text).names == ["Orcs"]


def test_like_foes_meet_one_set_of_bands_in_turn():
    text = "2 Orcs (Life 4)\nScore 2 to 6: you lose 3\nScore 7 to 12: weapon damage"
    table = Table.gamebook("alternative", hero(SWORD), read_stat_blocks(text).encounter())
    assert table.do("fight", 4, 4).lives == [14, 0, 4]
    assert table.do("fight", 4, 4).outcome == "won"


@pytest.mark.parametrize(
    "around",
    [
        "It has a SKILL of 2 in daylight.",
        "If it drops to STAMINA 2, it flees.",
        "When it is weak (STAMINA 2), turn to 9.",
        "You now have SKILL 10 and STAMINA 20.",
        "If you win, gain 2 SKILL, 4 STAMINA.",
        "Each bite costs 3 STAMINA.",
        "Bite: Damage 3",
        "Roll two dice:\n2-4 It spits. Lose 2 STAMINA.\n5-12 Nothing happens.",
    ],
)
def test_prose_around_a_block_is_noted_and_changes_no_foe(around):
    block = "CAVE APE SKILL 7 STAMINA 6"
    for text in (f"{block}\n\n{around}", f"{around}\n\n{block}"):
        reading = read_stat_blocks(text)
        assert reading.as_data()["foes"] == [
            {"name": "CAVE APE", "skill": 7, "life_points": 6, "damage": None}
        ]
        assert not reading.stages
        assert "left unread" in " ".join(reading.notes)


def read_gnoll_bands(hit, miss="You are hit - lose 3 Life Points"):
    return read_stat_blocks(f"Gnoll (Life 11)\nScore 2 to 6: {miss}\nScore 7 to 12: {hit}")


@pytest.mark.parametrize(
    ("words", "with_3"),
    [
        ("normal weapon damage less 1", 2),
        ("weapon damage, less two", 1),
        ("double weapon damage", 6),
        ("double damage", 6),
        ("twice your normal weapon damage", 6),
        ("weapon damage x2", 6),
        ("weapon damage (doubled)", 6),
        ("half weapon damage", 1),
        ("half your normal weapon damage (round down)", 1),
        ("normal damage, halved", 1),
        ("double weapon damage less 1", 5),
    ],
)
def test_g20_a_band_lessens_doubles_or_halves_a_clubs_damage(words, with_3):
    reading = read_gnoll_bands(f"You hit, score {words}.")
    assert reading.notes == ()
    table = Table.gamebook("alternative", hero(CLUB), reading.encounter()).do("fight", 4, 4)
    assert table.lives == [14, 11 - with_3]


@pytest.mark.parametrize(
    ("band", "unread"),
    [
        ("triple weapon damage", "triple"),
        ("half weapon damage (round up)", "round up"),
        ("weapon damage less 1, then doubled", "then doubled"),
        ("You hit twice, weapon damage", "You hit twice"),
        ("weapon damage, ignoring armour", "ignoring armour"),
        ("weapon damage. It is stunned.", "It is stunned"),
        ("1 less than weapon damage", "1 less than"),
    ],
)
def test_words_in_a_band_that_are_not_understood_get_a_note(band, unread):
    assert read_gnoll_bands(band).notes == (f"Line 3: “{unread}” was left unread.",)


@pytest.mark.parametrize("miss", ["It hits you for normal damage", "You take weapon damage"])
def test_weapon_damage_to_the_hero_is_never_read_as_a_hit_on_the_foe(miss):
    with pytest.raises(StatBlockError, match="Line 2: this band does not say how much the hero"):
        read_gnoll_bands("weapon damage", miss)
