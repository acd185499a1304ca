"""A call for a check reaches a player wherever they are."""

import pytest

from characters.models import HeroStats
from tests.characters.helpers import fresh
from tests.pages import select, text_of

CALL = "The referee calls for a check"


def call(group):
    group.referee.do(group.url, "call", who=group.ann.pk, subject="Psi")


def test_a_call_shows_on_every_page_and_only_to_whom_it_is_for(gamebook_group):
    fight = gamebook_group.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    gamebook_group.referee.do(fight, "leave", outcome="spared")
    call(gamebook_group)
    sheet = gamebook_group.ann.get_absolute_url()
    of_the_table = [gamebook_group.url, fight, f"{fight}log/", f"{gamebook_group.url}rules/"]
    for url in (*of_the_table, f"{sheet}shop/", f"{sheet}journal/", f"{sheet}fight/"):
        assert CALL in gamebook_group.player.read(url), url
        assert select(gamebook_group.player.get(url), "[data-pulse]"), url
    assert "calls for Psi" in gamebook_group.player.read("/")
    for url in of_the_table:
        assert CALL not in gamebook_group.fellow.read(url), url


def test_a_call_is_answered_from_a_fight(gamebook_group, dice):
    fight = gamebook_group.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    call(gamebook_group)
    dice.extend([1, 2, 3])
    gamebook_group.player.post(
        gamebook_group.ann.get_absolute_url(), gamebook_group.player.form(fight, "answer")
    )
    assert fresh(gamebook_group.ann).called.result == "success"
    assert CALL not in gamebook_group.player.read(fight)


@pytest.mark.parametrize("path", ["", "log/", "rules/?q=armour"])
def test_answering_leaves_you_on_your_page_and_says_how_it_went(gamebook_group, dice, path):
    player, url = gamebook_group.player, gamebook_group.url + path
    call(gamebook_group)
    dice.extend([1, 2, 3])
    reply = player.post(gamebook_group.ann.get_absolute_url(), player.form(url, "answer"))
    assert reply.redirect_chain == [(url, 302)]
    assert "Psi check: 6 against" in select(reply, "#toasts")[0].text()


def test_a_tie_leads_to_the_sheet_where_it_is_settled(gamebook_group, dice):
    player, ann = gamebook_group.player, gamebook_group.ann
    HeroStats.objects.filter(character=ann).update(psi=6)
    call(gamebook_group)
    dice.extend([1, 2, 3])
    reply = player.post(ann.get_absolute_url(), player.form(gamebook_group.url, "answer"))
    assert "The Psi check is a tie." in text_of(reply)


@pytest.mark.parametrize("back", ["https://elsewhere.example/", "//elsewhere.example", "home"])
def test_an_answer_leads_only_to_a_page_of_this_site(gamebook_group, dice, back):
    player, sheet = gamebook_group.player, gamebook_group.ann.get_absolute_url()
    call(gamebook_group)
    dice.extend([1, 2, 3])
    reply = player.post(sheet, player.form(gamebook_group.url, "answer"), back=back)
    assert reply.redirect_chain == [(sheet, 302)]


def test_a_call_is_withdrawn(gamebook_group):
    call(gamebook_group)
    assert "withdrawn for Ann" in gamebook_group.referee.do(
        gamebook_group.url, "uncall", who=gamebook_group.ann.pk
    )
    assert CALL not in gamebook_group.player.read(gamebook_group.url)
    assert fresh(gamebook_group.ann).called is None
