from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.codes import DieCode, code_of, parse_code, parse_pips, signed_pips
from rules.engine.dice import GivenDice, RandomDice, parse_faces
from rules.engine.errors import DiceError


@pytest.mark.parametrize(
    ("code", "faces", "total"),
    [
        ("2D+1", [3, 5], 9),
        ("1/2D", [5], 3),
        ("1/2D", [2], 1),
        ("1D(1-4)", [6, 5, 2], 2),
        ("2D(1-4)", [6, 3, 4], 7),
        ("%D", [100], 100),
        ("2d6+6", [1, 1], 8),
        ("2D-1", [1, 1], 1),
        ("1D+4", [1], 5),
    ],
)
def test_c1_c3_a_code_is_rolled_as_written(code, faces, total):
    dice = GivenDice(faces)
    assert dice.roll(parse_code(code)).total == total
    dice.require_all_used()


@pytest.mark.parametrize(
    ("codes", "total"),
    [
        (["3D+2", "+1", "−1"], "3D+2"),
        (["3D+7"], "5D+1"),
        (["2D+2", "1D+2"], "4D+1"),
        (["3D", "-1"], "2D+2"),
    ],
)
def test_c2_codes_add_in_any_order(codes, total):
    for order in permutations(codes):
        assert str(code_of(sum(map(parse_pips, order)))) == total


@pytest.mark.parametrize(
    ("pips", "text"), [(0, "+0"), (2, "+2"), (4, "+1D+1"), (-1, "−1"), (-3, "−1D"), (-4, "−1D−1")]
)
def test_modifiers_are_written_with_their_sign(pips, text):
    assert signed_pips(pips) == text
    assert parse_pips(text) == pips


@pytest.mark.parametrize(
    ("typed", "code"),
    [(" 3 d + 2 ", "3D+2"), ("d6", "1D"), ("½D", "1/2D"), ("d%", "%D"), ("1d4", "1D(1-4)")],
)
def test_other_spellings_are_understood(typed, code):
    assert str(parse_code(typed)) == code


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1da", "“1da” is not a die code"),
        ("3D+", "“3D\\+” is not a die code"),
        ("", "Type a die code"),
        ("999999D", "999999 dice are too many"),
        ("1D(7-9)", "must start at 1 and end by 6"),
        ("0D", "at least one die"),
        ("1d20", "no 20-sided dice"),
        ("1d1", "no 1-sided dice"),
        ("1D+5000", "the most is 1000"),
        ("3 5D", "is not a die code"),
        ("9" * 5000 + "D", "is not a die code"),
    ],
)
def test_a_wrong_code_names_the_cause(typed, cause):
    with pytest.raises(DiceError, match=cause):
        parse_code(typed)


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("3", "1 more face"), ("3,7", "1 to 6, not 7"), ("3 4 5", "1 face too many"), ("3,x", "“x”")],
)
def test_given_faces_are_checked(faces, cause):
    def roll():
        dice = GivenDice(parse_faces(faces))
        dice.roll(DieCode(2))
        dice.require_all_used()

    with pytest.raises(DiceError, match=cause):
        roll()


pips = st.integers(-1000, 1000)
codes = st.one_of(
    st.builds(DieCode, st.integers(1, 100), pips, st.integers(2, 6)),
    st.builds(DieCode, st.just(1), pips, st.just(100)),
    st.builds(DieCode, st.just(1), pips, halved=st.just(True)),
)


@given(codes)
def test_a_written_code_reads_back_the_same(code):
    assert parse_code(str(code)) == code


@given(codes, st.integers())
def test_a_roll_stays_in_range(code, seed):
    roll = RandomDice(Random(seed)).roll(code)
    assert len(roll.kept) == code.dice
    assert code.dice + code.pips <= roll.total <= code.dice * code.sides + code.pips


@given(st.text() | st.text("0123456789Dd+-/()%½ ", max_size=10))
def test_any_text_is_a_rollable_code_or_a_dice_error(text):
    try:
        code = parse_code(text)
    except DiceError:
        return
    assert code.lowest <= RandomDice(Random(0)).roll(code).total <= code.highest
