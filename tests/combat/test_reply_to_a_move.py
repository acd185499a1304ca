"""A move reuses the rows that its request has read, and its reply is what a reload would show."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.services.journal import Author, character_change
from combat.forms.fight import ChoiceForm
from tests.characters.helpers import fresh
from tests.group import Group
from tests.pages import attributes_of, select, text_of

AS_HTMX = {"HX-Request": "true"}
OGRE = {"name": "Ogre", "skill": 9, "life_points": 877, "damage": 1}
BANDS = {"hit_up_to": 6, "hero_loses": 1}


def usual_move(group, url):
    """The first player who is asked, and what their biggest button posts."""
    for visitor in (group.player, group.fellow):
        if choices := attributes_of(visitor.get(url), "#choice .primary", "value"):
            return visitor, visitor.form(url, "choose") | {"choice": choices[0]}
    return None


def shown(response):
    parts = select(response, "[data-version], #fighters, .fight, #dock")
    markup = "".join(part.html for part in parts).replace(" landing", "")
    return re.sub(r'(csrfmiddlewaretoken|submission)" value="[^"]+', "", markup)


@pytest.mark.parametrize("system", ["standard", "alternative", "hybrid", "crusaders"])
def test_the_reply_and_the_other_phones_redraw_are_what_a_reload_shows(db, system):
    group = Group("crusaders" if system == "crusaders" else "gamebook")
    if system == "crusaders":
        url = group.start_fight(count=2)
    else:
        group.set(combat_system=system)
        url = group.start_typed_fight(**OGRE | BANDS | {"life_points": 12})
    moves = 0
    while moves < 8 and (move := usual_move(group, url)):
        visitor, form = move
        reply = visitor.client.post(url, form, headers=AS_HTMX)
        redraw = group.referee.client.get(url, headers=AS_HTMX)
        assert shown(reply) == shown(visitor.get(url))
        assert shown(redraw) == shown(group.referee.get(url))
        moves += 1
    assert moves


@pytest.fixture
def group(db):
    group = Group("gamebook")
    group.set(combat_system="alternative")
    group.url = group.start_typed_fight(**OGRE | BANDS)
    return group


def test_a_move_and_the_next_redraw_read_the_fighters_once(group):
    visitor, form = usual_move(group, group.url)
    with CaptureQueriesContext(connection) as queries:
        visitor.client.post(group.url, form, headers=AS_HTMX)
        group.referee.client.get(group.url, headers=AS_HTMX)
    assert group.fight.steps.count() == 2
    assert sum('FROM "combat_participant"' in query["sql"] for query in queries) == 1


def test_a_change_that_lands_between_the_reading_and_the_lock_is_kept(group, monkeypatch):
    visitor, form = usual_move(group, group.url)
    full, perform = fresh(group.bob).hero.life, ChoiceForm.perform

    def perform_late(self, author):
        bob = fresh(group.bob)
        with character_change(bob, Author(group.referee.user), "by_hand") as change:
            change.update(bob.hero, life=3)
        return perform(self, author)

    monkeypatch.setattr(ChoiceForm, "perform", perform_late)
    reply = visitor.client.post(group.url, form, headers=AS_HTMX)
    assert f" 3 of {full}" in text_of(reply)
    assert fresh(group.bob).hero.life == 3
    assert group.fight.state.fighters[1].life == 3


def test_a_move_that_is_refused_leaves_the_page_at_the_stored_version(group):
    visitor, form = usual_move(group, group.url)
    reply = visitor.client.post(group.url, form | {"version": 99}, headers=AS_HTMX)
    assert "out of date" in text_of(reply)
    group.campaign.refresh_from_db()
    assert attributes_of(reply, "[data-version]", "data-version") == [str(group.campaign.version)]
