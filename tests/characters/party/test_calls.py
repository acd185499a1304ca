"""A call for a check reaches a player wherever they are."""

from tests.characters.helpers import fresh
from tests.pages import select

CALL = "The referee calls for a check"


def call(group):
    group.referee.do(group.url, "call", who=group.ann.pk, subject="Psi")


def test_a_call_shows_on_every_page_and_only_to_whom_it_is_for(quest):
    fight = quest.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    quest.referee.do(fight, "leave", outcome="spared")
    call(quest)
    sheet = quest.ann.get_absolute_url()
    of_the_table = [quest.url, fight, f"{fight}log/", f"{quest.url}rules/"]
    for url in (*of_the_table, f"{sheet}shop/", f"{sheet}journal/", f"{sheet}fight/"):
        assert CALL in quest.player.read(url), url
        assert select(quest.player.get(url), "[data-pulse]"), url
    assert "calls for Psi" in quest.player.read("/")
    for url in of_the_table:
        assert CALL not in quest.fellow.read(url), url


def test_a_call_is_answered_from_a_fight(quest, dice):
    fight = quest.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    call(quest)
    dice.extend([1, 2, 3])
    quest.player.post(quest.ann.get_absolute_url(), quest.player.form(fight, "answer"))
    assert fresh(quest.ann).called.result == "success"
    assert CALL not in quest.player.read(fight)


def test_a_call_is_withdrawn(quest):
    call(quest)
    assert "withdrawn for Ann" in quest.referee.do(quest.url, "uncall", who=quest.ann.pk)
    assert CALL not in quest.player.read(quest.url)
    assert fresh(quest.ann).called is None
