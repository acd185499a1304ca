import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.services.sheets import build_sheet
from haven.accounts.services import choose_dice
from rules.engine.options import Options
from tests.characters.helpers import buy, code_of, fresh, key_of, pack
from tests.crawler import forms_in
from tests.group import Group, someone
from tests.pages import text_of


def sheet_url(group):
    return group.ann.get_absolute_url()


def test_the_party_screen_shows_everyone(crusade):
    said = crusade.player.read(crusade.url)
    assert (
        "Bob Bob's player 19 of 19 Level 1 Armour 0 Dodge 3D+2 Parry 3D+2 Faith 0 Money ¥97" in said
    )
    assert crusade.bob.get_absolute_url().encode() not in crusade.player.get(crusade.url).content


def test_the_referee_grants_to_all_and_it_is_journalled(crusade):
    everyone = {"who": crusade.everyone}
    crusade.referee.do(crusade.url, "money", everyone, amount=10, reason="Reward")
    crusade.referee.do(
        crusade.url, "grant", everyone, item=code_of(crusade.ann, "Mace"), quantity=1
    )
    crusade.referee.do(crusade.url, "faith", everyone, change=2, reason="Mercy")
    crusade.referee.do(crusade.url, "level", everyone)
    crusade.referee.do(crusade.url, "time", everyone, hours=8, resting="on")
    for each in map(fresh, (crusade.ann, crusade.bob)):
        assert each.money == 107
        assert each.crusader.faith == 2
        assert each.crusader.level == 2
        assert each.clock == 8
        assert pack(each) == [("Knife", 1), ("Mace", 1)]
        assert [entry.author for entry in each.journal.reverse()[:5]] == [crusade.referee.user] * 5


def test_a_grant_is_for_all_or_for_none_and_never_twice(quest):
    quest.fellow.do(quest.bob.get_absolute_url(), "money", amount=55, way=-1)
    assert "Bob has ¥5" in quest.referee.do(quest.url, "money", who=quest.everyone, amount=-10)
    form = quest.referee.form(quest.url, "money") | {"who": quest.everyone, "amount": 1}
    quest.player.do(sheet_url(quest), "tray", code="1D")
    quest.referee.post(quest.url, form)
    assert "already gone through" in text_of(quest.referee.post(quest.url, form))
    assert "out of date" in text_of(quest.referee.post(quest.url, form, amount=2))
    assert fresh(quest.ann).money == 61
    assert fresh(quest.bob).money == 6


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
def test_the_referee_corrects_any_number(crusade, number, value, said):
    assert said in crusade.referee.do(
        crusade.url, "correct", who=crusade.ann.pk, number=number, value=value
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
def test_a_player_awards_themselves_nothing(crusade, action, fields):
    assert "Only the referee" in crusade.player.do(sheet_url(crusade), action, fields)
    assert fresh(crusade.ann).version == crusade.ann.version
    form = {"action": "money", "version": 0, "who": crusade.ann.pk, "amount": 5}
    assert crusade.player.post(crusade.url, form).status_code == 400


def test_players_pass_things_and_only_the_referee_takes_both_halves_back(quest):
    url = sheet_url(quest)
    assert "Ann has ¥60" in quest.player.do(url, "give", to=quest.bob.pk, amount=61)
    quest.player.do(url, "give", to=quest.bob.pk, amount=1, item=key_of(quest.ann, "Sword"))
    quest.player.do(url, "give", to=quest.bob.pk, amount=25)
    assert fresh(quest.ann).money == 35
    assert fresh(quest.bob).money == 85
    assert pack(quest.ann) == []
    assert "Only the referee" in quest.player.do(url, "undo")
    quest.fellow.do(quest.bob.get_absolute_url(), "money", amount=80, way=-1)
    assert "First undo this, on Bob's sheet: Spent ¥80" in quest.referee.do(url, "undo")
    quest.fellow.do(quest.bob.get_absolute_url(), "undo")
    for _ in range(2):
        quest.referee.do(url, "undo")
    for each in map(fresh, (quest.ann, quest.bob)):
        assert each.money == 60
        assert pack(each) == [("Sword", 1)]


def test_c17_healing_heals_a_companion(crusade, dice):
    crusade.fellow.do(crusade.bob.get_absolute_url(), "points", amount=9, way=-1)
    dice.extend([6, 6, 5, 4])
    crusade.player.do(
        sheet_url(crusade), "gift", subject="Healing", difficulty=6, patient=crusade.bob.pk
    )
    assert build_sheet(fresh(crusade.bob)).life == 14


def test_a_check_is_called_for_from_all(crusade, dice):
    crusade.referee.do(crusade.url, "call", who=crusade.everyone, subject="Perception", against=10)
    assert "Roll Perception The referee calls for it: beat 10" in crusade.player.read(
        sheet_url(crusade)
    )
    dice.extend([3, 3, 4])
    crusade.player.do(sheet_url(crusade), "answer")
    said = crusade.referee.read(crusade.url)
    assert "Perception: success" in said
    assert "Perception: not rolled yet" in said
    assert "not waiting" in crusade.player.do(sheet_url(crusade), "answer")


def test_secrets_are_never_sent_to_players(quest, dice):
    dice.extend([6, 1, 1, 1, 6, 6, 6])
    quest.referee.do(quest.url, "secret", code="1D+700", reason="Xanadu")
    quest.referee.do(quest.url, "call", who=quest.everyone, subject="Psi", secret="on")
    said = quest.referee.do(quest.url, "note", text="Xanadu is a trap")
    assert "Xanadu 1D+700: 706" in said
    assert "Ann 3 against 11, a success; Bob 18 against 11, a failure" in said
    for url in (
        f"{quest.url}?all",
        *(sheet_url(quest) + page for page in ("", "journal/", "export/")),
    ):
        # The export's times have microseconds, which can hold any three digits.
        assert not re.search(r"Xanadu|\b706\b|against 11", quest.player.read(url))
    assert fresh(quest.ann).hero.psi == 11


def test_typed_dice_can_be_forbidden(quest):
    choose_dice(quest.player.user, own=True)
    assert "Roll 1 die" in quest.player.do(sheet_url(quest), "tray", code="1D")
    quest.set(typed_dice=False)
    quest.player.do(sheet_url(quest), "tray", code="1D", faces="6")
    assert not quest.ann.journal.last().rolls[0].typed


def test_an_unchanged_poll_takes_three_queries_and_renders_nothing(
    quest, django_assert_max_num_queries
):
    quest.player.get(quest.url)
    quest.campaign.refresh_from_db()
    url = f"{quest.url}pulse/?seen={quest.campaign.version}"
    with django_assert_max_num_queries(3):
        response = quest.player.client.get(url)
    assert response.status_code == 204
    assert response.content == b""
    assert response.templates == []
    quest.fellow.do(quest.bob.get_absolute_url(), "money", amount=1, way=-1)
    assert quest.player.client.get(url).status_code == 205


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_the_party_screens_queries_do_not_grow_with_the_party(db, game):
    group, counts = Group(game), []
    group.referee.get(group.url)
    for newcomers in (0, 5):
        for number in range(newcomers):
            group.seat(someone(), f"Extra {number}")
        with CaptureQueriesContext(connection) as queries:
            group.referee.get(group.url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def correct(group, number, value):
    group.referee.do(group.url, "correct", who=group.ann.pk, number=number, value=value)
    return build_sheet(fresh(group.ann))


def test_a_gift_that_is_taken_back_puts_no_second_weapon_in_hand(quest):
    quest.player.do(
        sheet_url(quest), "give", to=quest.bob.pk, amount=1, item=key_of(quest.ann, "Sword")
    )
    buy(fresh(quest.ann), "Club")
    quest.referee.do(quest.bob.get_absolute_url(), "undo")
    held = {row.item.name: row.equipped for row in quest.ann.possessions.all()}
    assert held == {"Club": True, "Sword": False}


def test_armour_passed_on_in_a_fight_is_not_put_on(quest):
    buy(quest.ann, "Leather armour")
    quest.start_fight(name="Ogre", skill=9, life_points=9, damage=1)
    armour = key_of(quest.ann, "Leather armour")
    quest.player.do(sheet_url(quest), "give", to=quest.bob.pk, amount=1, item=armour)
    assert not quest.bob.possessions.last().equipped


def test_correcting_full_hit_points_neither_revives_nor_leaves_surplus_wounds(crusade):
    crusade.set(options=Options(defeat_is_death=True))
    correct(crusade, "life", 9)
    sheet = correct(crusade, "hit_points", 5)
    assert sheet.stats.wounds == 5
    assert sheet.dead is True
    for number, value in (("hit_points", 30), ("level", 3)):
        sheet = correct(crusade, number, value)
        assert sheet.life == 0
        assert sheet.dead is True


def test_correcting_faith_leaves_its_past_alone(crusade):
    crusade.referee.do(crusade.url, "faith", who=crusade.ann.pk, change=2, reason="Mercy")
    assert correct(crusade, "faith", 10).faith_course == [0, 2, 10]


def test_languages_outlast_the_intelligence_that_learned_them(crusade):
    correct(crusade, "intelligence", "4D")
    crusade.player.do(sheet_url(crusade), "details", name="Ann", languages=["Elvish"])
    correct(crusade, "intelligence", "2D")
    (form,) = (
        each
        for each in forms_in(crusade.player.get(f"{sheet_url(crusade)}?open=details").content)
        if "history" in each["data"]
    )
    assert form["data"].get("languages") == ["Elvish"]


def test_an_accepted_tie_answers_the_call(quest, dice):
    quest.referee.do(quest.url, "call", who=quest.ann.pk, subject="Psi")
    dice.extend([3, 4, 4])
    quest.player.do(sheet_url(quest), "answer")
    quest.player.do(sheet_url(quest), "accept")
    assert "Psi: failure" in quest.referee.read(quest.url)


def test_a_grant_of_nothing_is_refused(quest):
    assert "other than 0" in quest.referee.do(quest.url, "money", who=quest.ann.pk, amount=0)


def test_older_secrets_are_offered_only_if_there_are_any(quest):
    def offered(query=""):
        return "Older ones" in quest.referee.read(quest.url + query)

    for number in range(20):
        quest.campaign.secrets.create(text=number)
    assert not offered()
    quest.campaign.secrets.create(text="One more")
    assert offered()
    assert not offered("?all")
