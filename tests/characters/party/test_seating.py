import pytest
from django.test import Client

from characters.models import Character
from rules.models import Campaign, Rulebook
from tests.characters.helpers import buy, fresh, pack
from tests.factories import HeroFactory
from tests.pages import Visitor, select, text_of


def invitation(group):
    return f"/join/{Campaign.objects.get(pk=group.campaign.pk).invitation}/"


def test_a_player_joins_with_just_a_name_and_makes_a_character(crusade, visitor):
    crusade.set(starting_money=7, era="future")
    assert "Welcome" not in text_of(visitor.post(invitation(crusade), name=" "))
    assert "Cy" in text_of(visitor.post(invitation(crusade), name="Cy"))
    said = visitor.do(crusade.url, "make")
    assert "Who are you?" in said
    assert "Triops" in said
    assert "Era" not in said
    character = Character.objects.latest("pk")
    assert character.money == 7
    assert character.approved
    assert character.campaign == crusade.campaign


def test_a_second_character_waits_for_approval_and_passes_nothing(quest):
    quest.player.do(quest.url, "make", surprise="yes")
    second = Character.objects.latest("pk")
    assert "waits for the referee" in quest.player.read(second.get_absolute_url())
    quest.player.do(second.get_absolute_url(), "give", to=quest.ann.pk, amount=1)
    assert fresh(quest.ann).money == 60


@pytest.mark.parametrize("declined", [False, True])
def test_a_brought_character_is_approved_or_goes_home(quest, declined):
    hero = HeroFactory(owner=quest.player.user, gear=["Rope"], name="Cy")
    home = hero.campaign
    assert "Waits for the referee" in quest.player.do(quest.url, "bring", who=hero.pk)
    assert "Only the referee" in quest.player.do(hero.get_absolute_url(), "money", amount=5, way=1)
    assert "nothing left to undo" in quest.player.do(hero.get_absolute_url(), "undo")
    quest.referee.do(quest.url, "approve", who=hero.pk, decline="yes" if declined else "")
    hero = fresh(hero)
    assert hero.campaign == (home if declined else quest.campaign)
    assert hero.approved
    assert hero.money == 96
    assert pack(hero) == [("Rope", 1)]


def test_the_invitation_is_replaced_and_a_player_removed(quest, visitor):
    old = invitation(quest)
    assert select(quest.referee.get(f"{quest.url}?open=invite"), "svg.qr")
    assert old.encode() not in quest.player.get(f"{quest.url}?open=invite").content
    quest.referee.do(quest.url, "invite")
    assert visitor.get(old).status_code == 404
    assert visitor.get(invitation(quest)).status_code == 200
    quest.referee.do(
        quest.url, "remove", player=quest.campaign.members.get(user=quest.player.user).pk
    )
    assert quest.player.get(quest.url).status_code == 404
    assert "Gained ¥5" in quest.player.do(quest.ann.get_absolute_url(), "money", amount=5, way=1)
    assert quest.referee.get(quest.ann.get_absolute_url()).status_code == 404


def test_a_character_is_handed_to_a_new_device(quest, visitor):
    visitor.post(invitation(quest), name="Ann again")
    quest.referee.do(quest.url, "hand", who=quest.ann.pk, to=quest.campaign.members.last().pk)
    url = quest.ann.get_absolute_url()
    assert visitor.get(url).status_code == 200
    assert quest.player.get(url).status_code == 404


def test_a_guest_who_signs_in_to_a_seated_account_keeps_one_seat_and_both_characters(quest):
    guest = Visitor(Client())
    guest.post(invitation(quest), name="Ann on a tablet")
    guest.do(quest.url, "make", surprise="yes")
    guest.post("/accounts/login/", username=quest.player.user.username, password="a long password")
    assert quest.campaign.members.count() == 3
    assert quest.campaign.characters.filter(owner=quest.player.user).count() == 2


def test_closing_a_campaign_loses_no_character(quest):
    quest.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    assert "Its name is" in quest.referee.do(quest.url, "close", name="Wrong")
    quest.referee.do(quest.url, "close", name="The Long Road")
    assert not Rulebook.objects.filter(is_starter=False).exists()
    assert "Choose a fight" in quest.player.read(f"/characters/{quest.ann.pk}/fight/")


def test_a_creation_roll_is_repeated_as_often_as_the_referee_allows(quest, visitor, dice):
    quest.set(rerolls=1)
    visitor.post(invitation(quest), name="Cy")
    visitor.do(quest.url, "make")
    url = f"/characters/{Character.objects.latest('pk').pk}/make/scores/"
    scores = dict.fromkeys(("life", "psi", "strength", "skill"), 18)
    assert "Roll them here" in visitor.do(url, "type", scores, name="Cy")
    dice.extend([1] * 11 + [2] * 11)
    for _ in range(2):
        visitor.do(url, "roll", name="Cy")
    assert "not rolled again" in visitor.do(url, "roll", name="Cy")
    assert Character.objects.latest("pk").hero.life == 10


def test_new_starting_money_reaches_a_draft_until_something_is_bought(quest, dice):
    quest.player.do(quest.url, "make")
    draft = Character.objects.latest("pk")
    quest.set(starting_money=250)
    assert fresh(draft).money == 250
    buy(fresh(draft), "Rope")
    quest.set(starting_money=30)
    assert fresh(draft).money == 246
    assert fresh(quest.ann).money == 60
