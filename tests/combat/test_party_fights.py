"""Ann and Bob have Skill 10 and swords of 4; in C&K, 3D+2 in everything and knives of 1D."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from combat.models import GamebookEncounter
from haven.accounts.services import choose_dice
from rules.engine.options import Options
from tests.characters.helpers import fresh
from tests.combat.party import HIGH, LOW, OGRE, fight_a_thug
from tests.group import Group, fighter_id_of
from tests.pages import text_of


def test_g30_in_standard_all_roll_in_one_round(gamebook_group, dice):
    url = gamebook_group.start_fight(**OGRE)
    dice.extend(HIGH)
    assert "Waiting for Bob" in gamebook_group.player.do(url, "choose", choice="fight")
    dice.extend([*LOW, 3, 3, 3])
    assert "Waiting for Ann" in gamebook_group.fellow.do(url, "choose", choice="fight")
    assert "act for someone else" in gamebook_group.fellow.do(
        url, "choose", choice="strike", actor=fighter_id_of(gamebook_group.ann)
    )
    gamebook_group.referee.do(url, "choose", choice="strike")
    assert gamebook_group.lives == [14, 14, 16]
    assert [
        roll.faces
        for entry in gamebook_group.bob.journal.filter(kind="fight")
        for roll in entry.rolls
    ] == [(1, 1, 2)]


@pytest.mark.parametrize(
    ("system", "lives"), [("hybrid", [11, 12, 9]), ("alternative", [14, 14, 12])]
)
def test_g30_in_the_other_two_they_take_rounds_in_turn(gamebook_group, dice, system, lives):
    """In Hybrid a sword adds 2, so the results are 9 and 11."""
    gamebook_group.set(combat_system=system)
    url = gamebook_group.start_typed_fight(**OGRE, hit_up_to=6, hero_loses=3)
    assert "Waiting for Ann" in gamebook_group.fellow.read(url)
    assert "not your turn" in gamebook_group.fellow.do(url, "choose", choice="fight")
    dice.extend([3, 4, 4, 5])
    gamebook_group.player.do(url, "choose", choice="fight")
    gamebook_group.fellow.do(url, "choose", choice="fight")
    assert gamebook_group.lives == lives


def test_a_page_from_before_anothers_move_still_acts_but_only_once(gamebook_group, dice):
    url = gamebook_group.start_fight(**OGRE)
    forms = [
        each.form(url, "choose") | {"choice": "fight"}
        for each in (gamebook_group.player, gamebook_group.fellow)
    ]
    dice.extend(LOW * 3)
    for visitor, form in zip((gamebook_group.player, gamebook_group.fellow), forms, strict=True):
        assert accepts(visitor, url, form)
    assert not accepts(gamebook_group.player, url, forms[0])
    assert gamebook_group.fight.state.round == 1
    assert gamebook_group.fight.state.declared == {}


def accepts(visitor, url, form):
    page = text_of(visitor.post(url, form))
    return "out of date" not in page and "already gone through" not in page


def test_two_players_at_the_same_instant_each_get_their_turn_once(transactional_db):
    group = Group("gamebook")
    url = group.start_fight(name="Wall", skill=99, life_points=99, damage=1)
    together = Barrier(4)

    def tap(visitor, form):
        together.wait()
        status = visitor.client.post(url, form).status_code
        connection.close()
        return status

    for round_number in range(1, 6):
        taps = [
            (each, each.form(url, "choose") | {"choice": "fight"})
            for each in (group.player, group.fellow) * 2
        ]
        with ThreadPoolExecutor(4) as pool:
            assert sorted(pool.map(tap, *zip(*taps, strict=True))) == [302, 302, 422, 422]
        assert group.fight.state.round == round_number
        assert group.fight.state.declared == {}


def test_standing_choices_keep_the_game_moving(gamebook_group, dice):
    url = gamebook_group.start_fight(**OGRE)
    dice.extend(HIGH)
    gamebook_group.fellow.do(url, "tactics", rounds="attack", strength="never")
    dice.extend(LOW + LOW + HIGH)
    gamebook_group.player.do(url, "choose", choice="fight")
    assert gamebook_group.lives == [14, 14, 16]
    assert list(gamebook_group.fight.state.declared) == [fighter_id_of(gamebook_group.bob)]


def test_a_character_is_in_one_fight_at_a_time(gamebook_group):
    first = gamebook_group.start_typed_fight(query=f"?without={gamebook_group.bob.pk}", **OGRE)
    second = gamebook_group.start_typed_fight(**OGRE)
    assert [each.name for each in gamebook_group.fight.state.fighters] == ["Bob", "Ogre"]
    assert "Nobody is ready" in gamebook_group.referee.do(
        f"{gamebook_group.url}fight/", "typed", OGRE, count=1
    )
    gamebook_group.referee.do(second, "enlist", who=gamebook_group.ann.pk)
    assert len(gamebook_group.fight.state.fighters) == 2
    assert (
        gamebook_group.player.get(f"/characters/{gamebook_group.ann.pk}/fight/").redirect_chain[-1][
            0
        ]
        == first
    )


def test_players_start_no_fights_and_see_no_prepared_encounter(gamebook_group):
    url = f"/characters/{gamebook_group.ann.pk}/fight/"
    assert "Huntsman" not in gamebook_group.player.read(url)
    assert (
        gamebook_group.player.post(
            url, OGRE, action="typed", count=1, version=gamebook_group.ann.version
        ).status_code
        == 400
    )


def test_a_player_types_only_their_own_dice(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group, dodge="1D")
    choose_dice(crusaders_group.player.user, own=True)
    assert "Ann: damage" in crusaders_group.player.do(url, "choose", choice="attack", faces=["554"])
    crusaders_group.player.do(url, "choose", choice="attack", faces=["554", "3"])
    assert crusaders_group.lives == [19, 19, 17]


def test_a_fight_keeps_the_rule_on_death_that_it_began_with(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group)
    crusaders_group.set(options=Options(defeat_is_death=True))
    crusaders_group.referee.do(
        url, "critical", who=fighter_id_of(crusaders_group.bob), ruling="defeat"
    )
    assert not fresh(crusaders_group.bob).crusader.dead


def test_the_odds_are_for_those_who_would_fight(gamebook_group):
    gamebook_group.start_fight(without=gamebook_group.bob, **OGRE)
    orc = gamebook_group.row(GamebookEncounter, "The Orc")
    url = reverse("combat:encounter_odds", args=[gamebook_group.campaign.pk, orc.pk])
    assert "The Orc against Bob" in gamebook_group.referee.read(url)
