"""A template cannot give a hidden foe away, because it is never given the foe's numbers."""

from unittest.mock import Mock

import pytest
from django.template.loader import render_to_string

from combat.views import shared_parts
from rules.engine.derived import number
from rules.engine.fight.events import Event, Notice, Wound
from rules.engine.fight.hiding import public_events


class Unforeseen(Event, frozen=True, tag="unforeseen"):
    secret: int


def test_an_event_that_names_no_public_field_is_not_sent():
    assert public_events([Unforeseen(731), Notice("foe_modifier", "Rat", 4)]) == []


def test_a_foes_wound_is_sent_without_its_points_or_the_life_left():
    (wound,) = public_events([Wound("Rat", False, number("Sword", 4), left=727)])
    assert set(dict(wound.values)) == {"kind", "victim", "attacker", "hurts", "rolls"}


def test_a_players_page_is_drawn_from_foes_without_numbers(gamebook_group, monkeypatch):
    monkeypatch.setattr(shared_parts, "render_to_string", drawn := Mock(wraps=render_to_string))
    gamebook_group.set(hide_foes=True)
    url = gamebook_group.start_fight(name="Rat", skill=1, life_points=731, damage=1)

    gamebook_group.referee.get(url)
    assert drawn.call_args.args[1]["foes"][-1].life == 731

    gamebook_group.player.get(url)
    _, context = drawn.call_args.args
    (rat,) = context["foes"]

    assert context["state"] is None
    assert rat.health == "unhurt"
    with pytest.raises(AttributeError):
        _ = rat.life
