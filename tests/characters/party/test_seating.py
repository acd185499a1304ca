import pytest
from django.test import Client

from characters.models import Character
from rules.models import Campaign, Rulebook
from tests.characters.helpers import buy, fresh, pack
from tests.factories import HeroFactory
from tests.pages import Visitor, select, text_of


def invitation(group):
    return f"/join/{Campaign.objects.get(pk=group.campaign.pk).invitation}/"


def test_a_player_joins_with_just_a_name_and_makes_a_character(crusaders_group, visitor):
    crusaders_group.set(starting_money=7, era="future")
    assert "Welcome" not in text_of(visitor.post(invitation(crusaders_group), name=" "))
    assert "Cy" in text_of(visitor.post(invitation(crusaders_group), name="Cy"))
    said = visitor.do(crusaders_group.url, "make")
    assert "Who are you?" in said
    assert "Triops" in said
    assert "Era" not in said
    character = Character.objects.latest("pk")
    assert character.money == 7
    assert character.approved
    assert character.campaign == crusaders_group.campaign


def test_a_second_character_waits_for_approval_and_passes_nothing(gamebook_group):
    gamebook_group.player.do(gamebook_group.url, "make", surprise="yes")
    second = Character.objects.latest("pk")
    assert "waits for the referee" in gamebook_group.player.read(second.get_absolute_url())
    gamebook_group.player.do(second.get_absolute_url(), "give", to=gamebook_group.ann.pk, amount=1)
    assert fresh(gamebook_group.ann).money == 60


@pytest.mark.parametrize("declined", [False, True])
def test_a_brought_character_is_approved_or_goes_home(gamebook_group, declined):
    hero = HeroFactory(owner=gamebook_group.player.user, gear=["Rope"], name="Cy")
    home = hero.campaign
    assert "Waits for the referee" in gamebook_group.player.do(
        gamebook_group.url, "bring", who=hero.pk
    )
    assert "Only the referee" in gamebook_group.player.do(
        hero.get_absolute_url(), "money", amount=5, way=1
    )
    assert "nothing left to undo" in gamebook_group.player.do(hero.get_absolute_url(), "undo")
    gamebook_group.referee.do(
        gamebook_group.url, "approve", who=hero.pk, decline="yes" if declined else ""
    )
    hero = fresh(hero)
    assert hero.campaign == (home if declined else gamebook_group.campaign)
    assert hero.approved
    assert hero.money == 96
    assert pack(hero) == [("Rope", 1)]


def test_the_invitation_is_replaced_and_a_player_removed(gamebook_group, visitor):
    old = invitation(gamebook_group)
    assert select(gamebook_group.referee.get(f"{gamebook_group.url}?open=invite"), "svg.qr")
    assert (
        old.encode() not in gamebook_group.player.get(f"{gamebook_group.url}?open=invite").content
    )
    gamebook_group.referee.do(gamebook_group.url, "invite")
    assert visitor.get(old).status_code == 404
    assert visitor.get(invitation(gamebook_group)).status_code == 200
    gamebook_group.referee.do(
        gamebook_group.url,
        "remove",
        player=gamebook_group.campaign.members.get(user=gamebook_group.player.user).pk,
    )
    assert gamebook_group.player.get(gamebook_group.url).status_code == 404
    assert "Gained ¥5" in gamebook_group.player.do(
        gamebook_group.ann.get_absolute_url(), "money", amount=5, way=1
    )
    assert gamebook_group.referee.get(gamebook_group.ann.get_absolute_url()).status_code == 404


def test_a_character_is_handed_to_a_new_device(gamebook_group, visitor):
    visitor.post(invitation(gamebook_group), name="Ann again")
    gamebook_group.referee.do(
        gamebook_group.url,
        "hand",
        who=gamebook_group.ann.pk,
        to=gamebook_group.campaign.members.last().pk,
    )
    url = gamebook_group.ann.get_absolute_url()
    assert visitor.get(url).status_code == 200
    assert gamebook_group.player.get(url).status_code == 404


def test_a_guest_who_signs_in_to_a_seated_account_keeps_one_seat_and_both_characters(
    gamebook_group,
):
    guest = Visitor(Client())
    guest.post(invitation(gamebook_group), name="Ann on a tablet")
    guest.do(gamebook_group.url, "make", surprise="yes")
    guest.post(
        "/accounts/login/", username=gamebook_group.player.user.username, password="a long password"
    )
    assert gamebook_group.campaign.members.count() == 3
    assert gamebook_group.campaign.characters.filter(owner=gamebook_group.player.user).count() == 2


def test_closing_a_campaign_loses_no_character(gamebook_group):
    gamebook_group.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    assert "Its name is" in gamebook_group.referee.do(gamebook_group.url, "close", name="Wrong")
    gamebook_group.referee.do(gamebook_group.url, "close", name="The Long Road")
    assert not Rulebook.objects.filter(is_starter=False).exists()
    assert "Choose a fight" in gamebook_group.player.read(
        f"/characters/{gamebook_group.ann.pk}/fight/"
    )


def test_a_creation_roll_is_repeated_as_often_as_the_referee_allows(gamebook_group, visitor, dice):
    gamebook_group.set(rerolls=1)
    visitor.post(invitation(gamebook_group), name="Cy")
    visitor.do(gamebook_group.url, "make")
    url = f"/characters/{Character.objects.latest('pk').pk}/make/scores/"
    scores = dict.fromkeys(("life", "psi", "strength", "skill"), 18)
    assert "Roll them here" in visitor.do(url, "type", scores, name="Cy")
    dice.extend([1] * 11 + [2] * 11)
    for _ in range(2):
        visitor.do(url, "roll", name="Cy")
    assert "not rolled again" in visitor.do(url, "roll", name="Cy")
    assert Character.objects.latest("pk").hero.life == 10


def test_new_starting_money_reaches_a_draft_until_something_is_bought(gamebook_group, dice):
    gamebook_group.player.do(gamebook_group.url, "make")
    draft = Character.objects.latest("pk")
    gamebook_group.set(starting_money=250)
    assert fresh(draft).money == 250
    buy(fresh(draft), "Rope")
    gamebook_group.set(starting_money=30)
    assert fresh(draft).money == 246
    assert fresh(gamebook_group.ann).money == 60
