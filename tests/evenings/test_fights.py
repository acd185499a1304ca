"""The cast in fights, and the screen after one."""

from characters.services.journal import Author
from combat.services import refereeing
from combat.services.fights import leave_fight
from combat.services.moves import fight_move
from haven.evenings.models import Person
from rules.engine.derived import number
from rules.engine.fight.events import Outcome
from tests.evenings.helpers import BOOK, Table
from tests.pages import links_of


def wound_and_spare(table, fighter="foe0", points=4):
    author = Author(table.referee.user)
    with fight_move(table.fight, author) as move:
        move.play.wound(fighter, number("A rock", points))
    leave_fight(table.fight, author, Outcome.SPARED)
    return f"{table.fight.get_absolute_url()}after/"


def test_one_of_the_cast_keeps_their_wounds_from_fight_to_fight(table):
    table.tap("Start the fight")
    wound_and_spare(table)
    odo = Person.objects.get()
    assert odo.life == 5
    table.referee.do(f"{table.url}people/", "fight_person", person=odo.pk)
    foe = table.fight.state.fighter("foe0")
    assert (foe.life, foe.max_life, foe.portrait) == (5, 9, odo.portrait)


def test_undoing_a_fights_end_takes_back_its_wounds_and_its_line_in_the_log(heroes):
    heroes.tap("Start the fight")
    wound_and_spare(heroes)
    assert heroes.log[-2:] == ["A fight begins: Odo.", "A fight ends: Odo. Foes spared."]
    assert "A fight begins" not in heroes.player.read(heroes.ann.get_absolute_url())
    refereeing.undo_move(heroes.fight, Author(heroes.referee.user))
    assert (Person.objects.get().wounds, heroes.log[-1]) == (0, "A fight begins: Odo.")
    for _ in range(2):
        refereeing.undo_move(heroes.fight, Author(heroes.referee.user))
    assert heroes.log == ["The yard"]


def test_an_ally_joins_every_fight_until_they_are_down(table):
    table.tap("A floury miller")
    people, odo = f"{table.url}people/", Person.objects.get()
    assert "joins every fight" in table.referee.do(people, "role", person=odo.pk, role="ally")
    assert "Of the cast" in table.referee.read(f"{table.url}fight/")
    table.start_fight()
    assert table.fight.state.fighter("ally0").name == "Odo"
    wound_and_spare(table, "ally0", 9)
    table.start_fight()
    assert not any(each.is_ally for each in table.fight.state.fighters)


def test_after_a_fight_one_screen_has_the_treasure_the_weapons_the_captives_and_faith(crusaders):
    table = crusaders
    table.tap("Start the fight")
    url = wound_and_spare(table)
    assert url in links_of(table.referee.get(table.fight.get_absolute_url()))
    table.tap("Brass key", url=url)
    table.referee.do(url, "weapons", foes="foe0")
    form = {"action": "weapons", "foes": "foe0", "version": table.seat_of(table.referee).version}
    assert table.referee.post(url, form).status_code == 422
    assert table.stash == ["Brass key", "Odo’s weapon"]
    assert str(table.campaign.stash.last().item.damage) == "1D+1"
    table.referee.do(url, "captive", foe="foe0")
    assert (Person.objects.get().role, Person.objects.get().is_met) == ("captive", True)
    table.referee.do(url, "faith", who=[table.ann.pk], deed="Sparing a beaten foe")
    assert table.ann.faith_moves.get().reason == "Sparing a beaten foe"


def test_a_spared_foe_joins_the_cast_in_a_tap_and_only_once(table):
    table.start_fight(
        name="Odo", **{f"{'life' if table.campaign.is_gamebook else 'hit'}_points": 30}
    )
    url = wound_and_spare(table)
    table.referee.do(url, "captive", foe="foe0")
    table.referee.post(
        url, action="captive", foe="foe0", version=table.seat_of(table.referee).version
    )
    assert [(each.name, each.life) for each in Person.objects.all()] == [
        ("Odo", 9),
        ("Odo (2)", 26),
    ]
    assert "Odo (2) Captive" in table.player.read(f"{table.url}people/")


def test_the_dead_and_those_who_fled_are_no_captives(heroes):
    heroes.start_fight(count=2, life_points=4)
    said = heroes.referee.read(wound_and_spare(heroes))
    assert (said.count("Take captive"), said.count("Dead")) == (1, 1)
    heroes.start_fight()
    leave_fight(heroes.fight, Author(heroes.referee.user), Outcome.FLED)
    assert "None of them" in heroes.referee.read(f"{heroes.fight.get_absolute_url()}after/")


def test_a_fight_that_is_undone_and_redone_gives_its_weapons_once(crusaders):
    table, journal = crusaders, f"{crusaders.ann.get_absolute_url()}journal/"
    table.tap("Start the fight")
    table.referee.do(wound_and_spare(table), "weapons", foes="foe0")
    while table.campaign.fights.exists():
        refereeing.undo_move(table.fight, Author(table.referee.user))
    table.referee.do(journal, "redo")
    said = table.referee.read(wound_and_spare(table))
    assert "Odo’s weapon, taken" in said
    assert "Brass key" in said


def test_a_captive_is_not_a_later_foe_of_the_same_name(db):
    table = Table("gamebook", BOOK.replace("@fight Odo", "@fight Thug: Skill 5, Life Points 30"))
    table.start_fight(name="Thug", life_points=9)
    table.referee.do(wound_and_spare(table), "captive", foe="foe0")
    table.tap("Start the fight")
    assert table.fight.state.fighter("foe0").life == 30
