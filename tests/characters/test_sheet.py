from uuid import uuid4

from characters.models import Character
from tests.characters.helpers import buy, fresh, pack
from tests.factories import CrusaderFactory, DraftCrusaderFactory, HeroFactory
from tests.pages import hidden_fields, text_of


def test_g13_skill_is_shown_as_a_sum(player):
    hero = HeroFactory(owner=player.user, gear=["Shield", "Chainmail"], skill=10)
    assert "Skill 12 Skill 10 Chainmail +1 Shield +1" in player.read(hero.get_absolute_url())


def test_a_derived_number_has_its_parts_and_traits_their_strength(player):
    scout = CrusaderFactory(owner=player.user, age="Adult", race="Elf", profession="Scout")
    said = player.read(scout.get_absolute_url())
    assert "Aim 6D+2 6D+2 means roll 6 dice and add 2. Dexterity 3D+2 Scout +1D Elf +2D" in said
    assert "1 sq ft a day, fooling 1 sense" in said
    assert "+1D against illusion, charm" in said


def test_a_name_in_any_script_stays_text(player):
    url, name = HeroFactory(owner=player.user).get_absolute_url(), "<b>Źdźbło</b> Иван 李 {{7}}"
    assert name in player.do(url, "details", name=name)
    assert b"<b>\xc5\xb9" not in player.get(url).content + player.get("/").content


def test_a_copy_is_whole_and_apart(player):
    odo = CrusaderFactory(owner=player.user, gear=["Knife"])
    form = player.form(odo.get_absolute_url(), "copy")
    for _ in range(2):
        player.post(odo.get_absolute_url(), form)
    copy = Character.objects.exclude(pk=odo.pk).get()
    assert copy.name == "Odo (copy)"
    assert copy.gifts.get().name == "Healing"
    assert copy.skills.count() == 3
    buy(copy, "Club")
    assert pack(odo) == [("Knife", 1)]
    assert pack(copy) == [("Club", 1), ("Knife", 1)]
    assert fresh(odo).money == 97
    assert copy.campaign != odo.campaign


def test_a_deleted_character_can_be_brought_back(player):
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    assert "Deleted characters (1)" in player.do(hero.get_absolute_url(), "delete")
    assert player.get(hero.get_absolute_url()).status_code == 404
    assert "Sword" in text_of(player.post(f"/characters/{hero.pk}/restore/"))


def test_notes_from_an_older_tab_do_not_undo_a_purchase(player):
    odo = DraftCrusaderFactory(owner=player.user)
    url = f"/characters/{odo.pk}/make/details/"
    older = player.form(url, "details")
    buy(odo, "Long sword")
    player.post(url, older, name="Odo", history="Written earlier.")
    odo = fresh(odo)
    assert pack(odo) == [("Long sword", 1)]
    assert odo.money == 68
    assert odo.history == "Written earlier."


def test_two_edits_of_one_note_conflict_and_keep_the_typed_text(player):
    odo = DraftCrusaderFactory(owner=player.user)
    url = f"/characters/{odo.pk}/make/details/"
    older = player.form(url, "details")
    player.do(url, "details", name="Odo", history="First.")
    response = player.post(url, older, name="Odo", history="Second.")
    assert "The history changed elsewhere" in text_of(response)
    assert "Second." in text_of(response)
    assert fresh(odo).history == "First."
    player.post(url, hidden_fields(response, "details"), name="Odo", history="Second.")
    assert fresh(odo).history == "Second."


def test_an_unknown_form_is_a_bad_request(player):
    url = HeroFactory(owner=player.user).get_absolute_url()
    assert player.post(url, action="buy", token=uuid4()).status_code == 400
