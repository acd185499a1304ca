import pytest
from django.db.models import F

from combat.models import CrusadersFoe, CrusadersMember, GamebookEncounter, GamebookFoe
from combat.services.pasting import save_reading
from rules.engine.stat_blocks.reader import read_stat_blocks
from tests.admin_forms import admin_form, change_url, edit_row
from tests.characters.helpers import fresh
from tests.combat.arena import (
    arena_url,
    latest_fight,
    lives,
    start_bestiary_fight,
    start_prepared_fight,
)
from tests.factories import CampaignFactory, HeroFactory
from tests.pages import field_value, links_of, text_of

LOSS = {"low": 2, "high": 6, "hero_loses": 3}
WOUND = {"low": 7, "high": 12, "target": "ogre"}
BLANKS = {
    "members": {"count": 1},
    "bands": {"hero_loses": 0, "hits": 1, "modifier": 0},
    "specials": {"hero_loses": 0, "foe_loses": 0},
}


def add_encounter(owner, foes=("Ogre",), bands=(), specials=(), **fields):
    members = [{"foe": GamebookFoe.objects.get(name=name).pk} for name in foes]
    for prefix, rows in {"members": members, "bands": bands, "specials": specials}.items():
        fields |= {f"{prefix}-TOTAL_FORMS": len(rows), f"{prefix}-INITIAL_FORMS": 0}
        for number, row in enumerate(rows):
            fields |= {f"{prefix}-{number}-{k}": v for k, v in (BLANKS[prefix] | row).items()}
    return owner.post("/admin/combat/gamebookencounter/add/", fields, name="The ford")


def test_every_player_can_fight_a_new_encounter_even_after_a_foe_is_renamed(owner, player, dice):
    add_encounter(owner, bands=[LOSS, WOUND], system="alternative")
    GamebookFoe.objects.filter(name="Ogre").update(name="Hill ogre")
    url = start_prepared_fight(player, HeroFactory(owner=player.user, gear=["Sword"]), "The ford")
    dice.extend([4, 4])
    player.do(url, "choose", choice="fight")
    assert lives() == [14, 14]


def test_g29_a_special_results_condition_stays_on_the_sheet(owner, player, dice):
    poison = {"comparison": "at_most", "result": 4, "condition": "Poisoned"}
    add_encounter(owner, specials=[poison], system="hybrid", group_skills="12")
    hero = HeroFactory(owner=player.user)
    dice.extend([3, 3])
    player.do(start_prepared_fight(player, hero, "The ford"), "choose", choice="fight")
    assert fresh(hero).conditions == ("Poisoned",)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"bands": [LOSS, WOUND | {"low": 8}]}, "A roll of 7 has no band"),
        ({"bands": [LOSS, WOUND | {"low": 6}]}, "A roll of 6 has more than one band"),
        ({"bands": [LOSS, WOUND | {"target": "Troll"}]}, "names “Troll”, but the foes are Ogre"),
        ({"foes": ["Ogre", "Orc"], "bands": [LOSS, WOUND]}, "no bands for when Orc stands alone"),
        ({"system": "alternative"}, "needs bands"),
        ({"group_skills": "12/10"}, "2 Skills for 1 foe"),
        ({"group_skills": "high"}, "like 14/12/11"),
        ({"foes": []}, "at least one foe"),
    ],
)
def test_a_faulty_encounter_is_refused_whole(owner, given, cause):
    response = add_encounter(owner, **given)
    assert cause in text_of(response)
    assert field_value(response, "name") == "The ford"
    assert not GamebookEncounter.objects.filter(name="The ford").exists()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "It attacks with Melee, so give its dice"),
        ({"melee": "3"}, "is not a statistic"),
        ({"melee": "3D", "power": "Curses"}, "Every power names its source"),
    ],
)
def test_a_faulty_foe_is_refused(owner, given, cause):
    foe = {"name": "Thug", "hit_points": 9, "armour_class": 0, "proficiency": 0, "damage": "1D"}
    said = text_of(owner.post("/admin/combat/crusadersfoe/add/", foe | given, attack="melee"))
    assert cause in said


def test_every_starter_foe_is_valid(db):
    foes = [*GamebookFoe.objects.all(), *CrusadersFoe.objects.all()]
    assert len(foes) == 20 + 32
    for foe in foes:
        foe.full_clean()


def test_a_renamed_foe_keeps_its_bands(player):
    GamebookFoe.objects.filter(name="Orc").update(name="Uruk")
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    player.do(arena_url(hero), "system", system="alternative")
    start_bestiary_fight(player, hero, "Uruk")
    assert latest_fight().state.system == "alternative"


def test_a_renamed_foe_is_renamed_in_its_crusaders_encounters(db):
    member = CrusadersMember.objects.filter(name__in=["", F("foe__name")]).first()
    CrusadersFoe.objects.filter(pk=member.foe_id).update(name="Brigand")
    assert "Brigand" in [each.name for each in member.encounter.spec().foes]


def test_a_pasted_name_may_hold_what_separates_a_stages_names(gamebook_group):
    text = (
        "Wolf: Life Points 4\nOrc (big; angry): Life Points 9\n"
        "Score 2 to 6: you lose 2\nScore 7 to 12: the Wolf loses 3\n"
        "Orc (big; angry): Life Points 9\nScore 2 to 6: you lose 2\nScore 7 to 12: weapon damage"
    )
    saved = save_reading(read_stat_blocks(text), gamebook_group.campaign.rulebook)
    assert [stage.standing for stage in saved.spec().stages] == [{0, 1}, {1}]


def test_a_pasted_foe_is_never_named_like_another(gamebook_group):
    reading = read_stat_blocks("oRC: Skill 7, Life Points 9, Damage 2")
    assert save_reading(reading, gamebook_group.campaign.rulebook).name.endswith(" (2)")


def test_the_plus_popup_adds_to_the_campaign_of_its_page(gamebook_group):
    other = CampaignFactory(game="gamebook", referee=gamebook_group.referee.user)
    page = gamebook_group.referee.get(change_url(gamebook_group.row(GamebookEncounter, "The Orc")))
    popup = next(link for link in links_of(page) if "gamebookfoe/add/" in link)
    gamebook_group.referee.get(f"/admin/combat/gamebookfoe/?rulebook={other.rulebook_id}")
    gamebook_group.referee.post(
        popup, admin_form(gamebook_group.referee, popup), name="Wight", life_points=9
    )
    assert GamebookFoe.objects.get(name="Wight").rulebook == gamebook_group.campaign.rulebook


def test_an_encounter_that_cannot_be_fought_saves_with_a_warning(owner, player):
    GamebookFoe.objects.filter(name="Ogre").update(damage=None)
    fault = "Ogre has no damage, which Standard combat needs."
    assert f"“The ford” as it is. {fault}" in text_of(add_encounter(owner))
    assert f"No. {fault}" in owner.read("/admin/combat/gamebookencounter/")
    assert fault in player.read(arena_url(HeroFactory(owner=player.user)))


def test_editing_a_foe_warns_of_the_encounter_that_it_spoils(gamebook_group):
    said = text_of(
        edit_row(gamebook_group.referee, gamebook_group.row(GamebookFoe, "Goblin"), {"skill": ""})
    )
    assert "“The Goblin” as it is. Goblin has no Skill" in said


def test_a_delete_page_names_the_encounter_that_uses_a_foe(crusaders_group):
    archer = crusaders_group.row(CrusadersFoe, "Bandit archer")
    url = f"/admin/combat/crusadersfoe/{archer.pk}/delete/"
    assert "The encounter The robber baron's hall" in crusaders_group.referee.read(url)


def test_like_foes_are_pasted_as_one_row_with_a_count(gamebook_group):
    reading = read_stat_blocks("3 Wights: Skill 6, Life Points 6, Damage 2")
    (member,) = save_reading(reading, gamebook_group.campaign.rulebook).members.all()
    assert member.foe.name == "Wight"
    assert member.count == 3


@pytest.mark.parametrize("model", [GamebookFoe, CrusadersFoe])
def test_a_new_foe_needs_only_a_name(owner, model):
    url = f"/admin/combat/{model._meta.model_name}/add/"
    owner.post(url, admin_form(owner, url), name="Toll keeper")
    assert model.objects.filter(name="Toll keeper").exists()
