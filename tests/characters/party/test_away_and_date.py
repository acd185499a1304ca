"""Players who are away, the shop's door, the party's date, and rolls in the log."""

import pytest

from characters.models import Character
from characters.services import actions
from characters.services.journal import Author
from characters.services.party import checks, seating
from characters.services.party.date import party_hour
from characters.services.undo import undo_latest
from rules.engine.codes import DieCode
from tests.characters.helpers import code_of, fresh
from tests.factories import HeroFactory
from tests.group import signed_in_visitor
from tests.pages import attributes_of, select


def seat_of(group, visitor):
    return group.campaign.members.get(user=visitor.user).pk


def test_whoever_is_away_is_left_out_of_calls_and_fights(gamebook_group):
    group = gamebook_group
    group.referee.do(group.url, "call", who=group.everyone, subject="Skill")
    group.referee.do(group.url, "away", seat=seat_of(group, group.fellow), is_away="yes")
    assert fresh(group.bob).called is None
    panel = group.referee.get(f"{group.url}?open=call")
    assert attributes_of(panel, '.panel [name="who"]', "value") == [str(group.ann.pk)]
    group.start_typed_fight(name="Rat", skill=1, life_points=9, damage=1)
    assert [each.name for each in group.fight.state.fighters] == ["Ann", "Rat"]
    group.fellow.do(group.url, "away", seat=seat_of(group, group.fellow))
    assert not group.campaign.members.filter(is_away=True).exists()


def test_a_player_marks_nobody_else_as_away(gamebook_group):
    group = gamebook_group
    said = group.player.do(group.url, "away", seat=seat_of(group, group.fellow), is_away="yes")
    assert "Only the referee" in said


def test_a_shut_shop_sells_nothing(gamebook_group):
    group, shop = gamebook_group, f"{gamebook_group.ann.get_absolute_url()}shop/"
    order = {"item": code_of(group.ann, "Meal"), "quantity": 1}
    assert "The shop is shut" in group.referee.do(group.url, "shop")
    group.player.do(shop, "buy", order)
    assert fresh(group.ann).money == group.ann.money
    group.referee.do(group.url, "shop", is_open="yes")
    assert "Bought Meal" in group.player.do(shop, "buy", order)


def test_a_newcomer_takes_the_partys_date_and_keeps_their_own_clock(gamebook_group):
    group, newcomer = gamebook_group, signed_in_visitor()
    group.referee.do(group.url, "time", who=group.everyone, hours=30)
    hero = HeroFactory(owner=newcomer.user)
    Character.objects.filter(pk=hero.pk).update(clock=1000)
    group.campaign.members.create(user=newcomer.user, name="Cat")
    seating.bring_character(hero := fresh(hero), Author(newcomer.user), group.campaign)
    seating.approve_character(hero, Author(group.referee.user))
    assert party_hour(group.campaign) == 30
    assert "Day 2, hour 6" in newcomer.read(hero.get_absolute_url())
    assert select(newcomer.get(group.url), "#date")[0].text() == "Day 2, hour 6"
    seating.return_to_solo_play(fresh(hero), Author(newcomer.user))
    assert fresh(hero).hour == 1000


def test_an_open_roll_and_its_undoing_are_logged_but_not_in_solo_play(gamebook_group, dice):
    group, alone = gamebook_group, HeroFactory()
    dice.extend([2, 5])
    actions.roll_dice(group.ann, Author(group.player.user), DieCode(2), "For luck")
    actions.roll_dice(alone, Author(alone.owner), DieCode(2))
    undo_latest(fresh(group.ann), Author(group.referee.user))
    assert list(map(str, group.campaign.log.all())) == [
        "Ann: Rolled 2D: 7. For luck",
        "The referee took back this, for Ann: Rolled 2D: 7.",
    ]
    assert not alone.campaign.log.exists()


def test_a_call_may_change_a_heros_score(gamebook_group, dice):
    group, skill = gamebook_group, gamebook_group.ann.hero.skill
    checks.call_for_check(group.ann, Author(group.referee.user), "Skill", 0, modifier=4 - skill)
    dice.extend([1, 2, 2])
    group.player.do(group.ann.get_absolute_url(), "answer")
    assert fresh(group.ann).called.result == "failure"


@pytest.mark.parametrize(("against", "result"), [(5, "success"), (6, "failure")])
def test_a_call_may_be_a_counter_roll(crusaders_group, dice, against, result):
    """The story leaves them one die, the least that anyone rolls."""
    group, author = crusaders_group, Author(crusaders_group.referee.user)
    checks.call_for_check(group.ann, author, "charm", against, modifier=-99, resists=True)
    assert "Roll against charm" in group.player.read(group.url)
    dice.append(6)
    group.player.do(group.ann.get_absolute_url(), "answer")
    assert fresh(group.ann).called.result == result
