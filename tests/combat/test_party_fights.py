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
from tests.group import Group, fighter, someone
from tests.pages import select, text_of

OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}
THUG = {"name": "Thug", "hit_points": 20, "attack": "melee", "attack_dice": "2D", "damage": "1D"}
HIGH, LOW = [6, 6, 5], [1, 1, 2]


def test_g30_in_standard_all_roll_in_one_round(quest, dice):
    url = quest.start_fight(**OGRE)
    dice.extend(HIGH)
    assert "Waiting for Bob" in quest.player.do(url, "choose", choice="fight")
    dice.extend([*LOW, 3, 3, 3])
    assert "Waiting for Ann" in quest.fellow.do(url, "choose", choice="fight")
    assert "act for someone else" in quest.fellow.do(
        url, "choose", choice="strike", actor=fighter(quest.ann)
    )
    quest.referee.do(url, "choose", choice="strike")
    assert quest.lives == [14, 14, 16]
    assert [
        roll.faces for entry in quest.bob.journal.filter(kind="fight") for roll in entry.rolls
    ] == [(1, 1, 2)]


@pytest.mark.parametrize(
    ("system", "lives"), [("hybrid", [11, 12, 9]), ("alternative", [14, 14, 12])]
)
def test_g30_in_the_other_two_they_take_rounds_in_turn(quest, dice, system, lives):
    """In Hybrid a sword adds 2, so the results are 9 and 11."""
    quest.set(combat_system=system)
    url = quest.start(**OGRE, hit_up_to=6, hero_loses=3)
    assert "Waiting for Ann" in quest.fellow.read(url)
    assert "not your turn" in quest.fellow.do(url, "choose", choice="fight")
    dice.extend([3, 4, 4, 5])
    quest.player.do(url, "choose", choice="fight")
    quest.fellow.do(url, "choose", choice="fight")
    assert quest.lives == lives


def test_a_page_from_before_anothers_move_still_acts_but_only_once(quest, dice):
    url = quest.start_fight(**OGRE)
    forms = [
        each.form(url, "choose") | {"choice": "fight"} for each in (quest.player, quest.fellow)
    ]
    dice.extend(LOW * 3)
    for visitor, form in zip((quest.player, quest.fellow), forms, strict=True):
        assert accepts(visitor, url, form)
    assert not accepts(quest.player, url, forms[0])
    assert quest.fight.state.round == 1
    assert quest.fight.state.declared == {}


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


def test_standing_choices_keep_the_game_moving(quest, dice):
    url = quest.start_fight(**OGRE)
    dice.extend(HIGH)
    quest.fellow.do(url, "tactics", rounds="attack", strength="never")
    dice.extend(LOW + LOW + HIGH)
    quest.player.do(url, "choose", choice="fight")
    assert quest.lives == [14, 14, 16]
    assert list(quest.fight.state.declared) == [fighter(quest.bob)]


def test_a_character_is_in_one_fight_at_a_time(quest):
    first = quest.start(query=f"?without={quest.bob.pk}", **OGRE)
    second = quest.start(**OGRE)
    assert [each.name for each in quest.fight.state.fighters] == ["Bob", "Ogre"]
    assert "Nobody is ready" in quest.referee.do(f"{quest.url}fight/", "typed", OGRE, count=1)
    quest.referee.do(second, "enlist", who=quest.ann.pk)
    assert len(quest.fight.state.fighters) == 2
    assert quest.player.get(f"/characters/{quest.ann.pk}/fight/").redirect_chain[-1][0] == first


def test_players_start_no_fights_and_see_no_prepared_encounter(quest):
    url = f"/characters/{quest.ann.pk}/fight/"
    assert "Huntsman" not in quest.player.read(url)
    assert (
        quest.player.post(url, OGRE, action="typed", count=1, version=quest.ann.version).status_code
        == 400
    )


def test_fighters_come_and_go_and_every_move_can_be_undone(quest, dice):
    cy = quest.seat(someone(), "Cy")
    url = quest.start(query=f"?without={cy.pk}", **OGRE)
    quest.referee.do(url, "modifier", who="foe0", modifier=5)
    quest.referee.do(f"{url}reinforce/", "typed", OGRE, count=1)
    dice.extend([3, 3, 3])
    quest.player.do(url, "choose", choice="fight")
    dice.extend([2, 2, 2, 1, 1, 1])
    quest.referee.do(url, "withdraw", who=fighter(quest.bob))
    assert quest.lives == [11, 14, 20, 20]
    assert not fresh(quest.bob).fighting
    quest.referee.do(url, "enlist", who=cy.pk)
    assert [each.name for each in quest.fight.state.fighters] == [
        "Ann",
        "Bob",
        "Cy",
        "Ogre",
        "Ogre 2",
    ]
    quest.player.do(quest.ann.get_absolute_url(), "note", text="Ouch")
    assert "gone on since" in quest.referee.do(quest.bob.get_absolute_url(), "undo")
    for _ in range(6):
        quest.referee.do(url, "undo")
    assert not Fight.objects.exists()
    for character in map(fresh, (quest.ann, quest.bob, cy)):
        assert character.hero.life == 14
        assert not character.fighting
    assert quest.ann.notes.count() == 1


def test_it_is_paused_until_next_week_and_ended_with_the_foes_fled(quest):
    url = quest.start_fight(**OGRE)
    form = quest.player.form(url, "choose") | {"choice": "fight"}
    quest.referee.do(url, "switch", switch="paused", on="yes")
    assert "has paused this fight" in text_of(quest.player.post(url, form))
    quest.referee.do(url, "switch", switch="paused", on="")
    assert "Roll the round" in quest.player.read(url)
    assert quest.player.post(url, form, action="leave", outcome="fled").status_code == 400
    assert "Foes fled" in quest.referee.do(url, "leave", outcome="fled")
    assert not fresh(quest.ann).fighting


def test_g21_newcomers_wait_for_their_own_bands(quest, dice):
    orc, pair = (
        quest.row(GamebookEncounter, name) for name in ("The Orc", "The Huntsman and his dog")
    )
    url = FightFactory(characters=[quest.ann, quest.bob], encounter=pair).get_absolute_url()
    quest.referee.do(f"{url}reinforce/", "encounter", chosen=orc.pk)
    for foe in ("foe1", "foe0"):
        quest.referee.do(url, "critical", who=foe, ruling="defeat")
    dice.extend([3, 4])
    quest.player.do(url, "choose", choice="fight")
    assert quest.lives == [14, 14, 0, 0, 7]


def fight_a_thug(group, dodge=""):
    """The Thug has 20 Hit Points, and attacks with 2D for 1D. Returns the fight's address."""
    thug = CrusadersEncounterFactory(campaign=group.campaign, foe__name="Thug", foe__dodge=dodge)
    return FightFactory(characters=[group.ann, group.bob], encounter=thug).get_absolute_url()


def test_c23_c4_surprise_and_a_flagged_critical(crusade, dice):
    crusade.set(options=Options(criticals=Criticals.FLAGGED))
    dice.extend([6, 1])
    url = fight_a_thug(crusade, dodge="9D")
    crusade.referee.do(url, "surprise", who="foes", alertness="surprised")
    dice.extend([6, 6, 6, 4])
    assert "Critical" in crusade.player.do(url, "choose", choice="attack")
    form = crusade.referee.get(f"{url}?open=critical").context["opened"]
    assert form["who"].value() == "foe0"
    assert form["points"].value() == 4
    crusade.referee.do(url, "critical", who="foe0", ruling="wound", points=4)
    crusade.referee.do(url, "critical", who=fighter(crusade.ann), ruling="break")
    assert crusade.lives == [19, 19, 12]
    assert crusade.ann.possessions.get().broken
    assert "Bob: Your move" in crusade.fellow.read(url)


def test_the_referee_chooses_for_the_foes(crusade, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusade)
    crusade.referee.do(url, "switch", switch="foes", on="yes")
    for visitor in (crusade.player, crusade.fellow):
        said = visitor.do(url, "choose", choice="hold")
    assert "Waiting for Thug" in said
    dice.extend([3, 4])
    crusade.referee.do(url, "choose", choice="attack", target=fighter(crusade.bob))
    assert "Thug attacks with 7" in crusade.fellow.read(url)


def test_a_player_types_only_their_own_dice(crusade, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusade, dodge="1D")
    choose_dice(crusade.player.user, own=True)
    assert "Ann: damage" in crusade.player.do(url, "choose", choice="attack", faces=["554"])
    crusade.player.do(url, "choose", choice="attack", faces=["554", "3"])
    assert crusade.lives == [19, 19, 17]


HIDDEN = {
    "standard": {"skill": 731, "life_points": 877, "damage": 1, "reduction": 619},
    "hybrid": {"skill": 731, "life_points": 877},
    "alternative": {"life_points": 877, "hit_up_to": 2, "hero_loses": 0, "modifier": 619},
    "crusaders": THUG | {"hit_points": 877, "armour_class": 619, "proficiency": 731, "dodge": "9D"},
}


@pytest.mark.parametrize("system", HIDDEN)
def test_hidden_foes_give_no_number_away(db, system):
    group = Group("crusaders" if system == "crusaders" else "gamebook")
    group.set(hide_foes=True, combat_system="standard" if system == "crusaders" else system)
    url = group.start(**HIDDEN[system] | {"name": "Shade"})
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
            for element in select(response, "*")
            for name, value in element.attributes.items()
            if name.endswith(("max", "value")) and re.fullmatch("[0-9]{3}", value or "")
        ]
        # Only the wound that the player takes may be large: it is fair to infer from.
        assert not [
            *markup,
            *re.findall(r"(?<!\w)(?<!loses )(?<!¥)(?<!money )(?:[0-9]{3}|88)(?![0-9])", said),
        ]
        assert not re.search("ratio (is|=)|Results Table|in the band", said)
    exported = group.player.get(f"{sheet}export/").json()
    assert {roll["by"] for entry in exported["journal"] for roll in entry["rolls"]} <= {
        "",
        fighter(group.ann),
    }


def test_an_undo_on_a_sheet_cannot_fell_someone_behind_the_fights_back(quest):
    url = quest.start_fight(**OGRE)
    quest.referee.do(url, "critical", who=fighter(quest.bob), ruling="defeat")
    quest.referee.do(quest.url, "correct", who=quest.bob.pk, number="life", value=5)
    assert "out of the fight" in quest.referee.do(quest.bob.get_absolute_url(), "undo")


def test_an_undo_does_not_bring_back_a_deleted_character(quest):
    url = quest.start_fight(**OGRE)
    quest.referee.do(url, "leave", outcome="spared")
    quest.fellow.do(quest.bob.get_absolute_url(), "delete")
    assert "has been deleted since" in quest.referee.do(url, "undo")


def test_a_character_is_brought_in_before_anyone_has_moved(quest):
    url = quest.start_fight(without=quest.bob, **OGRE)
    assert "Bob joins the fight" in quest.referee.do(url, "enlist", who=quest.bob.pk)


def test_a_fight_keeps_the_rule_on_death_that_it_began_with(crusade, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusade)
    crusade.set(options=Options(defeat_is_death=True))
    crusade.referee.do(url, "critical", who=fighter(crusade.bob), ruling="defeat")
    assert not fresh(crusade.bob).crusader.dead


def test_a_critical_opens_on_the_one_who_was_hurt_whatever_their_name(quest):
    Character.objects.filter(pk=quest.bob.pk).update(name="Ann")
    url = quest.start_fight(**OGRE)
    quest.referee.do(url, "critical", who=fighter(quest.ann), ruling="wound", points=2)
    opened = quest.referee.get(f"{url}?open=critical").context["opened"]
    assert opened["who"].value() == fighter(quest.ann)


def test_a_paused_fight_offers_nothing_that_it_would_refuse(quest):
    url = quest.start_fight(**OGRE)
    offers = ("End the fight early", "Add a modifier", "Standing choices")
    assert all(each in quest.referee.read(url) for each in offers)
    quest.referee.do(url, "switch", switch="paused", on="yes")
    pages = quest.referee.read(url) + quest.player.read(url)
    assert not [each for each in offers if each in pages]


def test_the_odds_are_for_those_who_would_fight(quest):
    quest.start_fight(without=quest.bob, **OGRE)
    orc = quest.row(GamebookEncounter, "The Orc")
    url = reverse("combat:encounter_odds", args=[quest.campaign.pk, orc.pk])
    assert "The Orc against Bob" in quest.referee.read(url)


def test_a_weapon_that_an_undo_mends_does_not_join_another_in_hand(crusade, dice):
    dice.extend([6, 1])
    url = fight_a_thug(crusade)
    crusade.referee.do(url, "critical", who=fighter(crusade.ann), ruling="break")
    crusade.referee.do(url, "leave", outcome="spared")
    buy(fresh(crusade.ann), "Dagger")
    for _ in range(2):
        crusade.referee.do(url, "undo")
    held = {row.item.name: (row.equipped, row.broken) for row in crusade.ann.possessions.all()}
    assert held == {"Knife": (False, False), "Dagger": (True, False)}
