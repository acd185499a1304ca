import pytest
from django.forms import model_to_dict

from characters.services.sheets import build_sheet
from rules.models import Gear, Profession, Race, Skill, Supply, Weapon
from tests.admin_forms import change_url, edit_row
from tests.characters.helpers import fresh
from tests.factories import CrusaderFactory
from tests.group import Group
from tests.pages import field_value, text_of


def values_of(row):
    return {name: value for name, value in model_to_dict(row).items() if value is not None}


def edit_knife(owner, **changes):
    knife = Weapon.objects.get(name="Knife")
    return owner.post(f"/admin/rules/weapon/{knife.pk}/change/", values_of(knife) | changes)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1da", "is not a die code"),
        ("3D+", "is not a die code"),
        ("", "required"),
        ("999999D", "too many"),
        ("1D(7-9)", "must start at 1"),
    ],
)
def test_a_wrong_die_code_is_refused_at_its_field(owner, typed, cause):
    form = edit_knife(owner, damage=typed).context["adminform"].form
    assert cause in form.errors["damage"][0]
    assert form["damage"].value() == typed
    assert Weapon.objects.get(name="Knife").damage == "1D"


def test_an_edit_is_a_house_rule_and_changes_future_choices_only(owner, player):
    character = CrusaderFactory(owner=player.user, gear=["Knife"])
    edit_knife(owner, damage="5D")
    knife = Weapon.objects.get(name="Knife")
    assert knife.origin_of("damage") == "house"
    assert knife.origin_of("price") == "stand_in"
    assert str(build_sheet(fresh(character)).build.in_hand.damage) == "1D"
    assert "5D damage" in player.read(f"/characters/{character.pk}/shop/")


def test_the_games_own_values_are_marked_column_by_column(owner):
    elf = Race.objects.get(name="Elf")
    form = owner.get(f"/admin/rules/race/{elf.pk}/change/").context["adminform"].form
    assert "The game" in form.fields["height_min"].help_text
    assert "The game" not in form.fields["strength"].help_text


def add_race(owner, **trait):
    row = values_of(Race.objects.get(name="Human")) | {"name": "Faun"}
    trait = {"name": "Fleet", "kind": "ability", "amount": "+1D"} | trait
    inline = {f"traits-0-{name}": value for name, value in trait.items()}
    counts = {"traits-TOTAL_FORMS": 1, "traits-INITIAL_FORMS": 0}
    return text_of(owner.post("/admin/rules/race/add/", row | inline | counts))


def test_a_new_race_needs_no_code(owner, player):
    add_race(owner, effect="statistic", applies_to="Run")
    faun = CrusaderFactory(owner=player.user, age="Adult", race="Faun")
    assert "Run/Flee 4D+1" in player.read(faun.get_absolute_url())


def test_c15_no_race_has_a_demonic_power(owner):
    assert "no player character can have a demonic power" in add_race(owner, source="demonic")
    assert not Race.objects.filter(name="Faun").exists()


@pytest.mark.parametrize(
    ("model", "name"), [(Skill, "Swords"), (Supply, "Arrow"), (Profession, "Farmer")]
)
def test_what_characters_know_by_name_cannot_be_renamed(owner, model, name):
    row = model.objects.get(name=name)
    url = f"/admin/rules/{model._meta.model_name}/{row.pk}/change/"
    assert "retire this one" in text_of(owner.post(url, values_of(row), name="Other"))


def test_a_gift_may_not_overlap_another(owner):
    gift = {"name": "Visions", "low": 26, "high": 27, "attribute": "perception", "more_rolls": 0}
    assert "overlaps that of Healing" in text_of(owner.post("/admin/rules/gift/add/", gift))


def test_gear_with_a_bonus_needs_a_slot(owner):
    ring = values_of(Gear.objects.get(name="Rope")) | {"name": "Ring", "standard_skill": 2}
    assert "in use in a slot" in text_of(owner.post("/admin/rules/gear/add/", ring))


@pytest.mark.parametrize("name", ["Club", "cLUB", "\uff23lub"])
def test_a_name_is_used_once_however_it_is_written(owner, name):
    assert "already has a row of that name" in text_of(edit_knife(owner, name=name))


@pytest.mark.parametrize("name", ["Knight, errant", "#REF!", "a;b"])
def test_any_name_that_admin_takes_can_be_copied_to_a_campaign(owner, name):
    farmer = values_of(Profession.objects.get(name="Farmer"))
    said = text_of(owner.post("/admin/rules/profession/add/", farmer, name=name))
    if ";" in name:
        assert "separates the names in a list" in said
        return
    skill = Skill.objects.get(name="Swimming")
    skill.professions.set([Profession.objects.get(name=name)])
    copied = Group("crusaders").row(Skill, "Swimming")
    assert [row.name for row in copied.professions.all()] == [name]


@pytest.mark.parametrize(("model", "name"), [(Skill, "Swimming"), (Profession, "Farmer")])
def test_what_characters_know_by_name_cannot_be_deleted(owner, model, name):
    url = f"/admin/rules/{model._meta.model_name}/{model.objects.get(name=name).pk}/delete/"
    assert owner.post(url, post="yes").status_code == 403


def test_a_race_and_a_profession_show_what_a_character_would_come_to(owner):
    """A hobbit's 2D and 3D+2 and a farmer's +1 each; 15 Hit Points and 4."""
    hobbit, farmer = Race.objects.get(name="Hobbit"), Profession.objects.get(name="Farmer")
    assert "Farmer 2D+1 4D 3D+1 3D 3D+1 3D 19" in owner.read(change_url(hobbit))
    assert "Hobbit 2D+1 4D 3D+1 3D 3D+1 3D 19" in owner.read(change_url(farmer))


@pytest.mark.parametrize(("model", "name"), [(Race, "Elf"), (Profession, "Scout")])
def test_a_mistyped_die_is_pointed_out_beside_what_a_character_comes_to(model, name, db):
    group = Group("crusaders")
    response = edit_row(group.referee, group.row(model, name), {"strength": "lots"})
    assert response.status_code == 200
    assert field_value(response, "strength") == "lots"
    assert "A new character comes to" in text_of(response)
