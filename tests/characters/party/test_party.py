import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.services.sheets import build_sheet
from haven.accounts.services import choose_dice
from rules.engine.options import Options
from tests.characters.helpers import buy, code_of, fresh, key_of, pack
from tests.crawler import forms_in
from tests.group import Group, signed_in_visitor
from tests.pages import text_of


def sheet_url(group):
    return group.ann.get_absolute_url()


def test_the_party_screen_shows_everyone(crusaders_group):
    said = crusaders_group.player.read(crusaders_group.url)
    assert "Bob Bob's player · level 1" in said
    assert "19 of 19 Armour 0 Dodge 3D+2 Parry 3D+2 Faith 0 Money ¥97" in said
    assert (
        crusaders_group.bob.get_absolute_url().encode()
        not in crusaders_group.player.get(crusaders_group.url).content
    )


def test_the_referee_grants_to_all_and_it_is_journalled(crusaders_group):
    everyone = {"who": crusaders_group.everyone}
    crusaders_group.referee.do(crusaders_group.url, "money", everyone, amount=10, reason="Reward")
    crusaders_group.referee.do(
        crusaders_group.url,
        "grant",
        everyone,
        item=code_of(crusaders_group.ann, "Mace"),
        quantity=1,
    )
    crusaders_group.referee.do(crusaders_group.url, "faith", everyone, change=2, reason="Mercy")
    crusaders_group.referee.do(crusaders_group.url, "level", everyone)
    crusaders_group.referee.do(crusaders_group.url, "time", everyone, hours=8, resting="on")
    for each in map(fresh, (crusaders_group.ann, crusaders_group.bob)):
        assert each.money == 107
        assert each.crusader.faith == 2
        assert each.crusader.level == 2
        assert each.clock == 8
        assert pack(each) == [("Knife", 1), ("Mace", 1)]
        assert [entry.author for entry in each.journal.reverse()[:5]] == [
            crusaders_group.referee.user
        ] * 5


def test_a_grant_is_for_all_or_for_none_and_never_twice(gamebook_group):
    gamebook_group.fellow.do(gamebook_group.bob.get_absolute_url(), "money", amount=55, way=-1)
    assert "Bob has ¥5" in gamebook_group.referee.do(
        gamebook_group.url, "money", who=gamebook_group.everyone, amount=-10
    )
    form = gamebook_group.referee.form(gamebook_group.url, "money") | {
        "who": gamebook_group.everyone,
        "amount": 1,
    }
    gamebook_group.player.do(sheet_url(gamebook_group), "tray", code="1D")
    gamebook_group.referee.post(gamebook_group.url, form)
    assert "already gone through" in text_of(gamebook_group.referee.post(gamebook_group.url, form))
    assert "out of date" in text_of(gamebook_group.referee.post(gamebook_group.url, form, amount=2))
    assert fresh(gamebook_group.ann).money == 61
    assert fresh(gamebook_group.bob).money == 6


@pytest.mark.parametrize(
    ("number", "value", "said"),
    [
        ("dodge", "5D+1", "Dodge is now 5D+1"),
        ("life", "4", "4 of 19"),
        ("hit_points", "30", "30 of 30"),
        ("faith", "−3", "Faith −3"),
        ("life", "20", "Ann has 19 Hit Points when unhurt"),
        ("level", "0", "Level must be from 1 to 99"),
        ("money", "lots", "Money is a whole number"),
    ],
)
def test_the_referee_corrects_any_number(crusaders_group, number, value, said):
    assert said in crusaders_group.referee.do(
        crusaders_group.url, "correct", who=crusaders_group.ann.pk, number=number, value=value
    )


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("money", {"amount": 5, "way": 1}),
        ("points", {"amount": 1, "way": 1}),
        ("time", {"amount": 8, "way": 1}),
        ("faith", {"change": 1, "reason": "Me"}),
        ("level", {}),
        ("supply", {"name": "Crown", "quantity": 1}),
        ("power", {"name": "Flight", "source": "divine", "attribute": "strength"}),
        ("cure", {"name": "Poisoned"}),
    ],
)
def test_a_player_awards_themselves_nothing(crusaders_group, action, fields):
    assert "Only the referee" in crusaders_group.player.do(
        sheet_url(crusaders_group), action, fields
    )
    assert fresh(crusaders_group.ann).version == crusaders_group.ann.version
    form = {"action": "money", "version": 0, "who": crusaders_group.ann.pk, "amount": 5}
    assert crusaders_group.player.post(crusaders_group.url, form).status_code == 400


def test_players_pass_things_and_only_the_referee_takes_both_halves_back(gamebook_group):
    url = sheet_url(gamebook_group)
    assert "Ann has ¥60" in gamebook_group.player.do(
        url, "give", to=gamebook_group.bob.pk, amount=61
    )
    gamebook_group.player.do(
        url, "give", to=gamebook_group.bob.pk, amount=1, item=key_of(gamebook_group.ann, "Sword")
    )
    gamebook_group.player.do(url, "give", to=gamebook_group.bob.pk, amount=25)
    assert fresh(gamebook_group.ann).money == 35
    assert fresh(gamebook_group.bob).money == 85
    assert pack(gamebook_group.ann) == []
    assert "Only the referee" in gamebook_group.player.do(url, "undo")
    gamebook_group.fellow.do(gamebook_group.bob.get_absolute_url(), "money", amount=80, way=-1)
    assert "First undo this, on Bob's sheet: Spent ¥80" in gamebook_group.referee.do(url, "undo")
    gamebook_group.fellow.do(gamebook_group.bob.get_absolute_url(), "undo")
    for _ in range(2):
        gamebook_group.referee.do(url, "undo")
    for each in map(fresh, (gamebook_group.ann, gamebook_group.bob)):
        assert each.money == 60
        assert pack(each) == [("Sword", 1)]


def test_c17_healing_heals_a_companion(crusaders_group, dice):
    crusaders_group.fellow.do(crusaders_group.bob.get_absolute_url(), "points", amount=9, way=-1)
    dice.extend([6, 6, 5, 4])
    crusaders_group.player.do(
        sheet_url(crusaders_group),
        "gift",
        subject="Healing",
        difficulty=6,
        patient=crusaders_group.bob.pk,
    )
    assert build_sheet(fresh(crusaders_group.bob)).life == 14


def test_a_check_is_called_for_from_all(crusaders_group, dice):
    crusaders_group.referee.do(
        crusaders_group.url, "call", who=crusaders_group.everyone, subject="Perception", against=10
    )
    assert "Roll Perception The referee calls for it: beat 10" in crusaders_group.player.read(
        sheet_url(crusaders_group)
    )
    dice.extend([3, 3, 4])
    crusaders_group.player.do(sheet_url(crusaders_group), "answer")
    said = crusaders_group.referee.read(crusaders_group.url)
    assert "Perception: success" in said
    assert "Perception: not rolled yet" in said
    assert "not waiting" in crusaders_group.player.do(sheet_url(crusaders_group), "answer")


def test_secrets_are_never_sent_to_players(gamebook_group, dice):
    dice.extend([6, 1, 1, 1, 6, 6, 6])
    gamebook_group.referee.do(gamebook_group.url, "secret", code="1D+700", reason="Xanadu")
    gamebook_group.referee.do(
        gamebook_group.url, "call", who=gamebook_group.everyone, subject="Psi", secret="on"
    )
    said = gamebook_group.referee.do(gamebook_group.url, "note", text="Xanadu is a trap")
    assert "Xanadu 1D+700: 706" in said
    assert "Ann 3 against 11, a success; Bob 18 against 11, a failure" in said
    for url in (
        f"{gamebook_group.url}?all",
        *(sheet_url(gamebook_group) + page for page in ("", "journal/", "export/")),
    ):
        # The export's times have microseconds, which can hold any three digits.
        assert not re.search(r"Xanadu|\b706\b|against 11", gamebook_group.player.read(url))
    assert fresh(gamebook_group.ann).hero.psi == 11


def test_typed_dice_can_be_forbidden(gamebook_group):
    choose_dice(gamebook_group.player.user, own=True)
    assert "Roll 1 die" in gamebook_group.player.do(sheet_url(gamebook_group), "tray", code="1D")
    gamebook_group.set(typed_dice=False)
    gamebook_group.player.do(sheet_url(gamebook_group), "tray", code="1D", faces="6")
    assert not gamebook_group.ann.journal.last().rolls[0].typed


def test_an_unchanged_poll_takes_three_queries_and_renders_nothing(
    gamebook_group, django_assert_max_num_queries
):
    gamebook_group.player.get(gamebook_group.url)
    gamebook_group.campaign.refresh_from_db()
    url = f"{gamebook_group.url}pulse/?seen={gamebook_group.campaign.version}"
    with django_assert_max_num_queries(3):
        response = gamebook_group.player.client.get(url)
    assert response.status_code == 204
    assert response.content == b""
    assert response.templates == []
    gamebook_group.fellow.do(gamebook_group.bob.get_absolute_url(), "money", amount=1, way=-1)
    assert gamebook_group.player.client.get(url).status_code == 205


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_the_party_screens_queries_do_not_grow_with_the_party(db, game):
    group, counts = Group(game), []
    group.referee.get(group.url)
    for newcomers in (0, 5):
        for number in range(newcomers):
            group.seat(signed_in_visitor(), f"Extra {number}")
        with CaptureQueriesContext(connection) as queries:
            group.referee.get(group.url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def correct(group, number, value):
    group.referee.do(group.url, "correct", who=group.ann.pk, number=number, value=value)
    return build_sheet(fresh(group.ann))


def test_a_gift_that_is_taken_back_puts_no_second_weapon_in_hand(gamebook_group):
    gamebook_group.player.do(
        sheet_url(gamebook_group),
        "give",
        to=gamebook_group.bob.pk,
        amount=1,
        item=key_of(gamebook_group.ann, "Sword"),
    )
    buy(fresh(gamebook_group.ann), "Club")
    gamebook_group.referee.do(gamebook_group.bob.get_absolute_url(), "undo")
    held = {row.item.name: row.equipped for row in gamebook_group.ann.possessions.all()}
    assert held == {"Club": True, "Sword": False}


def test_armour_passed_on_in_a_fight_is_not_put_on(gamebook_group):
    buy(gamebook_group.ann, "Leather armour")
    gamebook_group.start_fight(name="Ogre", skill=9, life_points=9, damage=1)
    armour = key_of(gamebook_group.ann, "Leather armour")
    gamebook_group.player.do(
        sheet_url(gamebook_group), "give", to=gamebook_group.bob.pk, amount=1, item=armour
    )
    assert not gamebook_group.bob.possessions.last().equipped


def test_correcting_full_hit_points_neither_revives_nor_leaves_surplus_wounds(crusaders_group):
    crusaders_group.set(options=Options(defeat_is_death=True))
    correct(crusaders_group, "life", 9)
    sheet = correct(crusaders_group, "hit_points", 5)
    assert sheet.stats.wounds == 5
    assert sheet.dead is True
    for number, value in (("hit_points", 30), ("level", 3)):
        sheet = correct(crusaders_group, number, value)
        assert sheet.life == 0
        assert sheet.dead is True


def test_correcting_faith_leaves_its_past_alone(crusaders_group):
    crusaders_group.referee.do(
        crusaders_group.url, "faith", who=crusaders_group.ann.pk, change=2, reason="Mercy"
    )
    assert correct(crusaders_group, "faith", 10).faith_course == [0, 2, 10]


def test_languages_outlast_the_intelligence_that_learned_them(crusaders_group):
    correct(crusaders_group, "intelligence", "4D")
    crusaders_group.player.do(
        sheet_url(crusaders_group), "details", name="Ann", languages=["Elvish"]
    )
    correct(crusaders_group, "intelligence", "2D")
    (form,) = (
        each
        for each in forms_in(
            crusaders_group.player.get(f"{sheet_url(crusaders_group)}?open=details").content
        )
        if "history" in each["data"]
    )
    assert form["data"].get("languages") == ["Elvish"]


def test_an_accepted_tie_answers_the_call(gamebook_group, dice):
    gamebook_group.referee.do(gamebook_group.url, "call", who=gamebook_group.ann.pk, subject="Psi")
    dice.extend([3, 4, 4])
    gamebook_group.player.do(sheet_url(gamebook_group), "answer")
    gamebook_group.player.do(sheet_url(gamebook_group), "accept")
    assert "Psi: failure" in gamebook_group.referee.read(gamebook_group.url)


def test_a_grant_of_nothing_is_refused(gamebook_group):
    assert "other than 0" in gamebook_group.referee.do(
        gamebook_group.url, "money", who=gamebook_group.ann.pk, amount=0
    )


def test_older_secrets_are_offered_only_if_there_are_any(gamebook_group):
    def offered(query=""):
        return "Older ones" in gamebook_group.referee.read(gamebook_group.url + query)

    for number in range(20):
        gamebook_group.campaign.secrets.create(text=number)
    assert not offered()
    gamebook_group.campaign.secrets.create(text="One more")
    assert offered()
    assert not offered("?all")
