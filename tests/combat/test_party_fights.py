"""Ann and Bob have Skill 10 and swords of 4; in C&K, 3D+2 in everything and knives of 1D."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from characters.models import Character
from combat.models import Fight, GamebookEncounter
from haven.accounts.services import choose_dice
from rules.engine.options import Criticals, Options
from tests.characters.helpers import buy, fresh
from tests.factories import CrusadersEncounterFactory, FightFactory
from tests.group import Group, fighter_id_of, signed_in_visitor
from tests.pages import select, text_of

OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}
THUG = {"name": "Thug", "hit_points": 20, "attack": "melee", "attack_dice": "2D", "damage": "1D"}
HIGH, LOW = [6, 6, 5], [1, 1, 2]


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


def test_fighters_come_and_go_and_every_move_can_be_undone(gamebook_group, dice):
    cy = gamebook_group.seat(signed_in_visitor(), "Cy")
    url = gamebook_group.start_typed_fight(query=f"?without={cy.pk}", **OGRE)
    gamebook_group.referee.do(url, "modifier", who="foe0", modifier=5)
    gamebook_group.referee.do(f"{url}reinforce/", "typed", OGRE, count=1)
    dice.extend([3, 3, 3])
    gamebook_group.player.do(url, "choose", choice="fight")
    dice.extend([2, 2, 2, 1, 1, 1])
    gamebook_group.referee.do(url, "withdraw", who=fighter_id_of(gamebook_group.bob))
    assert gamebook_group.lives == [11, 14, 20, 20]
    assert not fresh(gamebook_group.bob).fighting
    gamebook_group.referee.do(url, "enlist", who=cy.pk)
    assert [each.name for each in gamebook_group.fight.state.fighters] == [
        "Ann",
        "Bob",
        "Cy",
        "Ogre",
        "Ogre 2",
    ]
    gamebook_group.player.do(gamebook_group.ann.get_absolute_url(), "note", text="Ouch")
    assert "gone on since" in gamebook_group.referee.do(
        gamebook_group.bob.get_absolute_url(), "undo"
    )
    for _ in range(6):
        gamebook_group.referee.do(url, "undo")
    assert not Fight.objects.exists()
    for character in map(fresh, (gamebook_group.ann, gamebook_group.bob, cy)):
        assert character.hero.life == 14
        assert not character.fighting
    assert gamebook_group.ann.notes.count() == 1


def test_it_is_paused_until_next_week_and_ended_with_the_foes_fled(gamebook_group):
    url = gamebook_group.start_fight(**OGRE)
    form = gamebook_group.player.form(url, "choose") | {"choice": "fight"}
    gamebook_group.referee.do(url, "switch", switch="paused", on="yes")
    assert "has paused this fight" in text_of(gamebook_group.player.post(url, form))
    gamebook_group.referee.do(url, "switch", switch="paused", on="")
    assert "Roll the round" in gamebook_group.player.read(url)
    assert gamebook_group.player.post(url, form, action="leave", outcome="fled").status_code == 400
    assert "Foes fled" in gamebook_group.referee.do(url, "leave", outcome="fled")
    assert not fresh(gamebook_group.ann).fighting


def test_g21_newcomers_wait_for_their_own_bands(gamebook_group, dice):
    orc, pair = (
        gamebook_group.row(GamebookEncounter, name)
        for name in ("The Orc", "The Huntsman and his dog")
    )
    url = FightFactory(
        characters=[gamebook_group.ann, gamebook_group.bob], encounter=pair
    ).get_absolute_url()
    gamebook_group.referee.do(f"{url}reinforce/", "encounter", chosen=orc.pk)
    for foe in ("foe1", "foe0"):
        gamebook_group.referee.do(url, "critical", who=foe, ruling="defeat")
    dice.extend([3, 4])
    gamebook_group.player.do(url, "choose", choice="fight")
    assert gamebook_group.lives == [14, 14, 0, 0, 7]


def fight_a_thug(group, dodge=""):
    """The Thug has 20 Hit Points, and attacks with 2D for 1D. Returns the fight's address."""
    thug = CrusadersEncounterFactory(campaign=group.campaign, foe__name="Thug", foe__dodge=dodge)
    return FightFactory(characters=[group.ann, group.bob], encounter=thug).get_absolute_url()


def test_c23_c4_surprise_and_a_flagged_critical(crusaders_group, dice):
    crusaders_group.set(options=Options(criticals=Criticals.FLAGGED))
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group, dodge="9D")
    crusaders_group.referee.do(url, "surprise", who="foes", alertness="surprised")
    dice.extend([6, 6, 6, 4])
    assert "Critical" in crusaders_group.player.do(url, "choose", choice="attack")
    form = crusaders_group.referee.get(f"{url}?open=critical").context["opened"]
    assert form["who"].value() == "foe0"
    assert form["points"].value() == 4
    crusaders_group.referee.do(url, "critical", who="foe0", ruling="wound", points=4)
    crusaders_group.referee.do(
        url, "critical", who=fighter_id_of(crusaders_group.ann), ruling="break"
    )
    assert crusaders_group.lives == [19, 19, 12]
    assert crusaders_group.ann.possessions.get().broken
    assert "Bob: Your move" in crusaders_group.fellow.read(url)


def test_the_referee_chooses_for_the_foes(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group)
    crusaders_group.referee.do(url, "switch", switch="foes", on="yes")
    for visitor in (crusaders_group.player, crusaders_group.fellow):
        said = visitor.do(url, "choose", choice="hold")
    assert "Waiting for Thug" in said
    dice.extend([3, 4])
    crusaders_group.referee.do(
        url, "choose", choice="attack", target=fighter_id_of(crusaders_group.bob)
    )
    assert "Thug attacks with 7" in crusaders_group.fellow.read(url)


def test_a_player_types_only_their_own_dice(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group, dodge="1D")
    choose_dice(crusaders_group.player.user, own=True)
    assert "Ann: damage" in crusaders_group.player.do(url, "choose", choice="attack", faces=["554"])
    crusaders_group.player.do(url, "choose", choice="attack", faces=["554", "3"])
    assert crusaders_group.lives == [19, 19, 17]


HIDDEN = {
    "standard": {"skill": 731, "life_points": 877, "damage": 1, "reduction": 619},
    "hybrid": {"skill": 731, "life_points": 877},
    "alternative": {"life_points": 877, "hit_up_to": 2, "hero_loses": 0, "modifier": 619},
    "crusaders": THUG | {"hit_points": 877, "armour_class": 619, "proficiency": 731, "dodge": "9D"},
}
SEAT_NUMBERS = '[name="seat"], [name="to"]'
"""These are rows' ids, which on PostgreSQL go on growing from test to test."""


@pytest.mark.parametrize("system", HIDDEN)
def test_hidden_foes_give_no_number_away(db, system):
    group = Group("crusaders" if system == "crusaders" else "gamebook")
    group.set(hide_foes=True, combat_system="standard" if system == "crusaders" else system)
    url = group.start_typed_fight(**HIDDEN[system] | {"name": "Shade"})
    group.referee.do(url, "critical", who="foe0", ruling="wound", points=101)
    group.referee.do(url, "modifier", who="foe0", modifier=-88)
    sent = []
    for visitor in (group.player, group.fellow) * 2:
        page = visitor.get(url)
        sent.append(page)
        for offer in page.context.get("offers", [])[:1]:
            sent.append(visitor.post(url, visitor.form(url, "choose"), choice=offer.action))
    sheet = group.ann.get_absolute_url()
    sent += map(group.player.get, (f"{url}log/", sheet, f"{sheet}journal/", group.url))
    assert "Shade wounded" in text_of(sent[0]) or group.fight.outcome
    assert "877" in group.referee.read(url)
    for response in sent:
        said = text_of(response).replace(group.campaign.name, "")
        markup = [
            value
            for element in select(response, f":not({SEAT_NUMBERS})")
            for name, value in element.attributes.items()
            if name.endswith(("max", "value")) and re.fullmatch("[0-9]{3}", value or "")
        ]
        # Only the wound that the player takes may be large: it is fair to infer from.
        assert not [
            *markup,
            *re.findall(
                r"(?<!\w)(?<!loses )(?<!Ann for )(?<!Bob for )(?<!¥)(?:[0-9]{3}|88)(?![0-9])", said
            ),
        ]
        assert not re.search("ratio (is|=)|Results Table|in the band", said)
    exported = group.player.get(f"{sheet}export/").json()
    assert {roll["by"] for entry in exported["journal"] for roll in entry["rolls"]} <= {
        "",
        fighter_id_of(group.ann),
    }


def test_an_undo_on_a_sheet_cannot_fell_someone_behind_the_fights_back(gamebook_group):
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.do(
        url, "critical", who=fighter_id_of(gamebook_group.bob), ruling="defeat"
    )
    gamebook_group.referee.do(
        gamebook_group.url, "correct", who=gamebook_group.bob.pk, number="life", value=5
    )
    assert "out of the fight" in gamebook_group.referee.do(
        gamebook_group.bob.get_absolute_url(), "undo"
    )


def test_an_undo_does_not_bring_back_a_deleted_character(gamebook_group):
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.do(url, "leave", outcome="spared")
    gamebook_group.fellow.do(gamebook_group.bob.get_absolute_url(), "delete")
    assert "has been deleted since" in gamebook_group.referee.do(url, "undo")


def test_a_character_is_brought_in_before_anyone_has_moved(gamebook_group):
    url = gamebook_group.start_fight(without=gamebook_group.bob, **OGRE)
    assert "Bob joins the fight" in gamebook_group.referee.do(
        url, "enlist", who=gamebook_group.bob.pk
    )


def test_a_fight_keeps_the_rule_on_death_that_it_began_with(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group)
    crusaders_group.set(options=Options(defeat_is_death=True))
    crusaders_group.referee.do(
        url, "critical", who=fighter_id_of(crusaders_group.bob), ruling="defeat"
    )
    assert not fresh(crusaders_group.bob).crusader.dead


def test_a_critical_opens_on_the_one_who_was_hurt_whatever_their_name(gamebook_group):
    Character.objects.filter(pk=gamebook_group.bob.pk).update(name="Ann")
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.do(
        url, "critical", who=fighter_id_of(gamebook_group.ann), ruling="wound", points=2
    )
    opened = gamebook_group.referee.get(f"{url}?open=critical").context["opened"]
    assert opened["who"].value() == fighter_id_of(gamebook_group.ann)


def test_a_paused_fight_offers_nothing_that_it_would_refuse(gamebook_group):
    url = gamebook_group.start_fight(**OGRE)
    offers = ("End the fight early", "Add a modifier", "Standing choices")
    assert all(each in gamebook_group.referee.read(url) for each in offers)
    gamebook_group.referee.do(url, "switch", switch="paused", on="yes")
    pages = gamebook_group.referee.read(url) + gamebook_group.player.read(url)
    assert not [each for each in offers if each in pages]


def test_the_odds_are_for_those_who_would_fight(gamebook_group):
    gamebook_group.start_fight(without=gamebook_group.bob, **OGRE)
    orc = gamebook_group.row(GamebookEncounter, "The Orc")
    url = reverse("combat:encounter_odds", args=[gamebook_group.campaign.pk, orc.pk])
    assert "The Orc against Bob" in gamebook_group.referee.read(url)


def test_a_weapon_that_an_undo_mends_does_not_join_another_in_hand(crusaders_group, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusaders_group)
    crusaders_group.referee.do(
        url, "critical", who=fighter_id_of(crusaders_group.ann), ruling="break"
    )
    crusaders_group.referee.do(url, "leave", outcome="spared")
    buy(fresh(crusaders_group.ann), "Dagger")
    for _ in range(2):
        crusaders_group.referee.do(url, "undo")
    held = {
        row.item.name: (row.equipped, row.broken) for row in crusaders_group.ann.possessions.all()
    }
    assert held == {"Knife": (False, False), "Dagger": (True, False)}
