"""Travel moves the date, uses up rations and rests everyone."""

from characters.models import CrusaderStats, HeroStats
from characters.services.journal import Author
from characters.services.party import seating
from characters.services.party.date import party_hour
from haven.evenings.services.recaps import draft_recap
from rules.services.campaigns import join_campaign
from tests.characters.helpers import fresh
from tests.factories import CrusaderFactory
from tests.group import signed_in_visitor


def give(table, character, line):
    table.referee.do(table.url, "line", who=[character.pk], line=line)


def pack(character):
    return {row.item.name: row.quantity for row in character.possessions.all()}


def test_heroes_eat_heal_and_rest(heroes):
    """Each day's meal restores 2 Life Points (G4), and sleep restores Strength (G5)."""
    give(heroes, heroes.ann, "4 Meals")
    give(heroes, heroes.bob, "1 Meal")
    HeroStats.objects.update(life=1, strength=1)
    said = heroes.referee.do(heroes.url, "travel", days=3)
    assert "travels for 3 days, to day 4. Hungry: Bob (2 days)." in said
    ann, bob = fresh(heroes.ann), fresh(heroes.bob)
    assert (ann.hero.life, bob.hero.life, pack(ann)["Meal"]) == (7, 3, 1)
    assert bob.hero.strength == bob.hero.strength_initial
    assert "Day 4, hour 0" in heroes.player.read(heroes.url)


def test_a_centaur_eats_for_two_and_nobody_else_eats_fodder(crusaders):
    table, rider = crusaders, signed_in_visitor()
    join_campaign(table.campaign, rider.user, "Cat")
    centaur = CrusaderFactory(owner=rider.user, race="Centaur")
    seating.bring_character(centaur, Author(rider.user), table.campaign)
    seating.approve_character(centaur, Author(table.referee.user))
    give(table, centaur, "3 Day's rations, 2 Day's fodder")
    give(table, table.ann, "5 Day's fodder")
    give(table, table.bob, "3 Day's rations")
    CrusaderStats.objects.filter(character=table.bob).update(wounds=1)
    said = table.referee.do(table.url, "travel", days=3)
    assert f"Hungry: Ann (3 days) and {centaur} (1 day)." in said
    assert (pack(centaur), pack(table.ann)["Day's fodder"]) == ({}, 5)
    assert fresh(table.bob).crusader.wounds == 0


def test_everyone_ends_on_one_date_and_whoever_is_away_eats_nothing(heroes):
    give(heroes, heroes.bob, "1 Meal")
    heroes.referee.do(heroes.url, "time", who=[heroes.ann.pk], hours=5)
    assert "Day 1, hour 5" in heroes.fellow.read(heroes.bob.get_absolute_url())
    heroes.referee.do(heroes.url, "away", seat=heroes.seat_of(heroes.fellow).pk, is_away="yes")
    heroes.go("loft")
    assert "Hungry: Ann (2 days)." in heroes.tap("They travel")
    assert [fresh(each).hour for each in (heroes.ann, heroes.bob)] == [53, 53]
    assert pack(heroes.bob)["Meal"] == 1


def test_one_undo_takes_a_journey_back_for_everyone(heroes):
    give(heroes, heroes.bob, "2 Meals")
    heroes.referee.do(heroes.url, "travel", days=2)
    heroes.referee.do(f"{heroes.ann.get_absolute_url()}journal/", "undo")
    assert (party_hour(heroes.campaign), pack(heroes.bob)["Meal"]) == (0, 2)
    assert heroes.log[-1].startswith("The referee took back")
    assert draft_recap(heroes.campaign) == ""
    heroes.referee.do(f"{heroes.ann.get_absolute_url()}journal/", "redo")
    assert draft_recap(heroes.campaign).startswith("You travelled for 2 days")


def test_nobody_travels_in_a_fight(heroes):
    heroes.tap("Start the fight")
    heroes.referee.do(heroes.url, "travel", days=1)
    assert party_hour(heroes.campaign) == 0
