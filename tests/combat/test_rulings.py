"""What a referee does to a party's fight: rulings, pauses and undo."""

from characters.models import Character
from combat.models import Fight, GamebookEncounter
from rules.engine.options import Criticals, Options
from tests.characters.helpers import buy, fresh
from tests.combat.party import OGRE, fight_a_thug
from tests.factories import FightFactory
from tests.group import fighter_id_of, signed_in_visitor
from tests.pages import text_of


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
