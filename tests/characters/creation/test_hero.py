from characters.models import Character
from tests.pages import field_value, text_of

SCORES = ("life", "life_initial", "psi", "strength", "skill")
ROLLS = [3, 5, 1, 2, 3, 4, 5, 6, 3, 3, 4]
ROLLED = {"life": 14, "life_initial": 14, "psi": 6, "strength": 15, "skill": 10}
PAPER = {"name": "Aldric", "life": 20, "psi": 9, "strength": 13, "skill": 11}


def start(visitor):
    return visitor.post("/characters/new/", game="gamebook").request["PATH_INFO"]


def scores():
    stats = Character.objects.get().hero
    return {name: getattr(stats, name) for name in SCORES}


def test_g1_g8_a_visitor_rolls_a_hero(visitor, dice):
    url = start(visitor)
    dice.extend(ROLLS)
    visitor.do(url, "roll", name="Aldric")
    assert "Aldric is ready to play" in visitor.do(url.replace("scores", "shop"), "finish")
    assert scores() == ROLLED
    assert Character.objects.get().money == 100


def test_nothing_is_rolled_again(visitor, dice):
    url = start(visitor)
    old_tab = visitor.form(url, "roll")
    dice.extend(ROLLS)
    visitor.do(url, "roll", name="Aldric")
    assert "out of date" in text_of(visitor.post(url, old_tab, name="Aldric"))
    assert "not rolled again" in visitor.do(url, "roll", name="Aldric")
    assert "the dice stand" in visitor.do(url, "type", PAPER)
    assert scores() == ROLLED


def test_scores_can_be_typed_in(visitor):
    visitor.do(start(visitor), "type", PAPER)
    assert scores() == {"life": 20, "life_initial": 20, "psi": 9, "strength": 13, "skill": 11}


def test_a_wrong_score_keeps_what_was_typed(visitor):
    url = start(visitor)
    response = visitor.post(url, visitor.form(url, "type") | PAPER, psi=-4)
    assert "Psi: Ensure this value is greater than or equal to 1" in text_of(response)
    assert field_value(response, "psi") == "-4"
    assert field_value(response, "strength") == "13"
    assert scores() == dict.fromkeys(SCORES, 0)


def test_a_double_tap_starts_one_draft(visitor):
    assert start(visitor) == start(visitor)
