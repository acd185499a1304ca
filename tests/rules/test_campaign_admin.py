import pytest
from django.forms import model_to_dict

from combat.models import CrusadersFoe
from rules.engine.options import Criticals, Options
from rules.models import Campaign, Gift, Race, Rulebook, Skill, Weapon
from rules.services import tables
from tests.admin_forms import admin_form, change_url, edit_row
from tests.characters.helpers import code_of, fresh
from tests.factories import CampaignFactory
from tests.group import Group, signed_in_visitor
from tests.pages import attributes_of, text_of

SETTINGS = {
    "name": "Road",
    "era": "fantasy",
    "starting_money": 100,
    "rerolls": 0,
    "criticals": "off",
}


def settings_url(group):
    return f"/admin/rules/campaign/{group.campaign.pk}/change/"


def edit(group, model, name, **changes):
    row = group.row(model, name)
    values = {key: value for key, value in model_to_dict(row).items() if value is not None}
    return group.referee.post(
        f"/admin/rules/{model._meta.model_name}/{row.pk}/change/", values | changes
    )


def test_anyone_with_an_account_starts_a_campaign(player):
    assert "Your first campaign" in player.read("/admin/")
    said = text_of(
        player.post("/admin/rules/campaign/add/", name="Mars", game="crusaders", era="future")
    )
    campaign = Campaign.objects.get(name="Mars")
    assert "Invite players" in said
    assert "Users" not in said
    assert [race.name for race in tables.races(campaign)] == ["Human", "Triops"]
    elf = Race.objects.get(rulebook=campaign.rulebook, name="Elf")
    assert elf.origin_of("height_min") == "game"
    assert elf.origin_of("strength") == "stand_in"
    assert elf.spec() == Race.objects.get(rulebook__is_starter=True, name="Elf").spec()


def test_a_guest_is_asked_to_sign_up_first(visitor):
    visitor.post("/characters/new/", game="gamebook")
    assert "add a name and password" in visitor.read("/admin/")


def test_a_referee_sets_the_rules_and_adds_a_co_referee(crusaders_group):
    helper, triops = signed_in_visitor(), crusaders_group.row(Race, "Triops")
    more = {"races": [triops.pk], "defeat_is_death": "on", "starting_money": 30}
    said = text_of(
        crusaders_group.referee.post(settings_url(crusaders_group), SETTINGS, new_referee="nobody")
    )
    assert "No account is called “nobody”" in said
    crusaders_group.referee.post(
        settings_url(crusaders_group), SETTINGS | more, new_referee=helper.user.username
    )
    campaign = Campaign.objects.get(pk=crusaders_group.campaign.pk)
    assert campaign.options == Options(
        criticals=Criticals.OFF, armour_with_parry=False, defeat_is_death=True
    )
    assert [race.name for race in tables.races(campaign)] == ["Triops"]
    assert campaign.starting_money == 30
    assert "Behind the screen" in helper.read(crusaders_group.url)
    crusaders_group.referee.post(
        settings_url(crusaders_group), SETTINGS, dismissed=[campaign.members.last().pk]
    )
    assert helper.get(settings_url(crusaders_group)).status_code == 404


def test_a_gamebook_campaign_has_its_own_options(gamebook_group):
    gamebook_group.referee.post(
        settings_url(gamebook_group), SETTINGS, combat_system="hybrid", hits_always_hurt="on"
    )
    gamebook_group.campaign.refresh_from_db()
    assert gamebook_group.campaign.combat_system == "hybrid"
    assert gamebook_group.campaign.options == Options(hits_always_hurt=True)


def test_nothing_of_another_campaign_shows_or_can_be_picked(crusaders_group):
    other = Group("crusaders", "Zanzibar")
    for model, name in ((Skill, "Swords"), (CrusadersFoe, "Wolf"), (Race, "Elf"), (Weapon, "Mace")):
        model.objects.filter(pk=other.row(model, name).pk).update(name="Zanzibar")
    pages = [
        "",
        "rules/campaign/?q=an",
        "rules/skill/?q=an",
        "rules/weapon/add/",
        "combat/crusadersencounter/add/",
    ]
    pages += [
        "autocomplete/?app_label=combat&model_name=crusadersmember&field_name=foe&term=an",
        "rules/skill/export/skills.csv",
    ]
    for page in (*pages, settings_url(crusaders_group).removeprefix("/admin/")):
        response = crusaders_group.referee.get(f"/admin/{page}")
        assert response.status_code == 200, page
        assert b"Zanzibar" not in response.content, page
    assert "Select a valid choice" in text_of(
        edit(crusaders_group, Weapon, "Knife", skill=other.row(Skill, "Zanzibar").pk)
    )
    theirs = other.row(Weapon, "Zanzibar")
    crusaders_group.referee.post(
        "/admin/rules/weapon/", action="retire", _selected_action=theirs.pk
    )
    assert not other.row(Weapon, "Zanzibar").retired


def test_a_row_is_added_to_the_campaign_that_its_form_was_opened_for(crusaders_group):
    second = CampaignFactory(game="crusaders", referee=crusaders_group.referee.user)
    own = crusaders_group.campaign.rulebook
    form = crusaders_group.referee.get(f"/admin/rules/language/add/?rulebook={own.pk}")
    assert f"?rulebook={own.pk}" in attributes_of(form, "form", "action")
    crusaders_group.referee.get(f"/admin/rules/language/?rulebook={second.rulebook_id}")
    crusaders_group.referee.post(f"/admin/rules/language/add/?rulebook={own.pk}", name="Gnomish")
    assert list(Rulebook.objects.filter(language__name="Gnomish")) == [own]


def test_a_price_changes_only_the_future_and_can_be_reset(crusaders_group):
    shop = f"/characters/{crusaders_group.ann.pk}/shop/"
    crusaders_group.player.do(shop, "buy", item=code_of(crusaders_group.ann, "Mace"), quantity=1)
    edit(crusaders_group, Weapon, "Mace", price=50, damage="5D")
    assert Weapon.objects.get(rulebook__is_starter=True, name="Mace").price == 16
    mace = fresh(crusaders_group.ann).possessions.last()
    assert str(mace.item.damage) == "2D"
    assert crusaders_group.row(Weapon, "Mace").origin_of("price") == "house"
    assert "Returned Mace for ¥16" in crusaders_group.player.do(
        shop, "return", item=mace.key, quantity=1
    )
    Weapon.objects.create(
        rulebook=crusaders_group.campaign.rulebook, name="Ray", price=1, attack="aim", damage="1D"
    )
    crusaders_group.referee.post("/admin/rules/weapon/reset/")
    mace = crusaders_group.row(Weapon, "Mace")
    assert mace.price == 16
    assert mace.origin_of("price") == "stand_in"
    assert crusaders_group.row(Weapon, "Ray").retired


@pytest.mark.parametrize(
    ("high", "said"), [(5, "A roll of 6 has no gift"), (9, "overlaps that of Knowledge")]
)
def test_percentile_ranges_are_checked(crusaders_group, high, said):
    assert said in text_of(edit(crusaders_group, Gift, "Wisdom", high=high))


def test_a_reset_keeps_the_parts_of_the_referees_own_rows_and_restores_names(crusaders_group):
    faun, human = crusaders_group.row(Race, "Elf"), crusaders_group.row(Race, "Human")
    faun.pk, faun.name = None, "Faun"
    faun.save()
    for race in (faun, human):
        race.traits.create(name="Fleet", kind="ability")
    Race.objects.filter(pk=human.pk).update(name="HUMAN")
    crusaders_group.referee.post("/admin/rules/race/reset/")
    left = [
        crusaders_group.row(Race, name).traits.filter(name="Fleet").count()
        for name in ("Faun", "Human")
    ]
    assert left == [1, 0]


def test_a_full_table_takes_no_co_referee(crusaders_group, monkeypatch):
    monkeypatch.setattr("rules.services.campaigns.MAX_MEMBERS", 3)
    said = crusaders_group.referee.post(
        settings_url(crusaders_group), SETTINGS, new_referee=signed_in_visitor().user.username
    )
    assert "This table is full" in text_of(said)


def test_a_retired_race_is_not_shown_as_allowed(crusaders_group):
    Race.objects.filter(pk=crusaders_group.row(Race, "Triops").pk).update(retired=True)
    assert "Triops" not in crusaders_group.referee.read(settings_url(crusaders_group))


def test_a_page_opened_earlier_saves_only_what_was_changed_in_it(crusaders_group):
    url, elf = settings_url(crusaders_group), crusaders_group.row(Race, "Elf")
    old_tab = admin_form(crusaders_group.referee, url)
    crusaders_group.set(hide_foes=True, typed_dice=False, options=Options(defeat_is_death=True))
    crusaders_group.campaign.races.add(elf)
    crusaders_group.referee.post(url, old_tab, starting_money=30, initiative_each_round="on")
    campaign = Campaign.objects.get(pk=crusaders_group.campaign.pk)
    assert campaign.starting_money == 30
    assert campaign.hide_foes
    assert not campaign.typed_dice
    assert campaign.options == Options(defeat_is_death=True, initiative_each_round=True)
    assert list(campaign.races.all()) == [elf]


def test_a_switch_can_still_be_turned_off(crusaders_group):
    form = admin_form(crusaders_group.referee, settings_url(crusaders_group))
    del form["shows_odds"]
    crusaders_group.referee.post(settings_url(crusaders_group), form)
    assert not Campaign.objects.get(pk=crusaders_group.campaign.pk).shows_odds


def test_two_edits_of_a_row_and_its_parts_both_hold(crusaders_group):
    elf = crusaders_group.row(Race, "Elf")
    old_tab = admin_form(crusaders_group.referee, change_url(elf))
    edit_row(crusaders_group.referee, elf, {"lifespan": 900, "traits-0-name": "Soft step"})
    crusaders_group.referee.post(change_url(elf), old_tab, extra_skills=3)
    elf.refresh_from_db()
    assert elf.lifespan == 900
    assert elf.extra_skills == 3
    assert elf.traits.first().name == "Soft step"
    assert elf.origin_of("height_min") == "game"


def test_a_new_race_is_in_dice_and_says_whether_it_is_offered(crusaders_group):
    crusaders_group.campaign.races.add(crusaders_group.row(Race, "Triops"))
    url = "/admin/rules/race/add/"
    assert "In dice, like 3D" in crusaders_group.referee.read(url)
    form = admin_form(crusaders_group.referee, url) | {"name": "Gnome"}
    assert "Attributes are dice: write 3D." in text_of(
        crusaders_group.referee.post(url, form, strength="3")
    )
    said = text_of(crusaders_group.referee.post(url, form, strength="3D"))
    assert "Players cannot have “Gnome” as it is. Tick it under “Allowed races”" in said
    assert said.count(" Yes ") - said.count(" All Yes No ") == 1


def test_a_row_of_another_era_is_not_called_offered(crusaders_group):
    assert "No. It is not of the fantasy era." in crusaders_group.referee.read(
        "/admin/rules/weapon/?q=laser"
    )
