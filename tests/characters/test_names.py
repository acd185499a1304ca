"""A name typed in another case or number means the same thing."""

from django.forms import model_to_dict

from characters.services.sheets import build_sheet
from rules.engine.background import TraitEffect
from rules.models import Language, Race
from rules.services import tables
from tests.characters.helpers import fresh, pack
from tests.combat.arena import lives
from tests.factories import CrusaderFactory, FightFactory, HeroFactory, UserFactory
from tests.pages import attributes_of, text_of

BOW = {"name": "Yew bow", "attack": "aim", "damage": "1D", "hands": 2, "quantity": 1}


def test_a_bow_shoots_arrows(player, dice):
    odo = CrusaderFactory(owner=player.user, gear=["Arrow"])
    url = odo.get_absolute_url()
    assert "Arrow" in attributes_of(player.get(f"{url}?open=weapon"), "option", "value")
    assert "Yew bow (20 shots)" in player.do(url, "weapon", BOW, ammunition="arrows")
    dice.extend([6, 1])
    fight = FightFactory(characters=[odo], foes=["Giant rat"])
    player.do(fight.get_absolute_url(), "choose", choice="attack")
    assert ("Arrow", 19) in pack(odo)


def test_a_weapon_is_special_against_goblins(player, dice):
    hero = HeroFactory(owner=player.user)
    biter = {"name": "Biter", "slot": "weapon", "damage": 1, "quantity": 1}
    player.do(hero.get_absolute_url(), "gear", biter, bane="goblins", bane_damage=3)
    url = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    dice.extend([6, 6, 5, 1, 1, 2])
    player.do(url, "choose", choice="fight")
    player.do(url, "choose", choice="strike")
    assert lives() == [14, 2]


def test_a_condition_is_taken_once(player):
    url = HeroFactory(owner=player.user).get_absolute_url()
    player.do(url, "condition", name="Poisoned")
    assert "already" in player.do(url, "condition", name="poisoned")


def test_the_shop_finds_a_plural(player):
    url = CrusaderFactory(owner=player.user).get_absolute_url()
    assert "Buy Knife" in player.read(f"{url}shop/?q=KNIVES")


def test_a_stored_traits_skill_can_be_rolled(player):
    human = Race.objects.get(name="Human")
    human.traits.create(name="Born at sea", kind="skill", effect="skill", applies_to="swimming")
    sheet = build_sheet(fresh(CrusaderFactory(owner=player.user, race="Human")))
    ((skill, roll),) = sheet.build.skill_rolls
    assert skill.name == "Swimming"
    assert skill.rank == 2
    assert roll


def test_admin_offers_the_skills_and_takes_only_those(crusaders_group):
    human = crusaders_group.row(Race, "Human")
    url = f"/admin/rules/race/{human.pk}/change/"
    assert "Swimming" in attributes_of(crusaders_group.referee.get(url), "option", "value")
    form = {name: value for name, value in model_to_dict(human).items() if value is not None}
    form |= {"traits-TOTAL_FORMS": 1, "traits-INITIAL_FORMS": 0}
    trait = {"name": "Sea legs", "kind": "skill", "effect": "skill", "amount": "0"}
    form |= {f"traits-0-{name}": value for name, value in trait.items()}
    refused = crusaders_group.referee.post(url, form | {"traits-0-applies_to": "swiming"})
    assert "No skill is called “swiming”" in text_of(refused)
    crusaders_group.referee.post(url, form | {"traits-0-applies_to": "swimming"})
    assert human.traits.get(effect=TraitEffect.SKILL).applies_to == "Swimming"
    assert tables.skills_named(crusaders_group.campaign, ["SWIMMING"])[0].attribute


def test_an_account_is_found_in_any_case_but_not_in_any_number(gamebook_group, visitor):
    dora, url = (
        UserFactory(username="Dóras"),
        f"/admin/rules/campaign/{gamebook_group.campaign.pk}/change/",
    )
    assert str(gamebook_group.player.user) in attributes_of(
        gamebook_group.referee.get(url), "option", "value"
    )
    form = {"name": "Road", "starting_money": 1, "rerolls": 0, "combat_system": "standard"}
    assert "No account" in text_of(gamebook_group.referee.post(url, form, new_referee="dóra"))
    gamebook_group.referee.post(url, form, new_referee="DÓRAS")
    assert gamebook_group.campaign.members.get(user=dora).is_referee
    page = visitor.post("/accounts/login/", username="dóras", password="a long password")
    assert "Sign out" in text_of(page)


def test_admin_searches_in_any_case(crusaders_group, owner):
    Language.objects.create(rulebook=crusaders_group.campaign.rulebook, name="Étienne's cant")
    UserFactory(username="Étienne")
    assert "Étienne's cant" in crusaders_group.referee.read("/admin/rules/language/?q=étienne")
    assert "Étienne" in owner.read("/admin/accounts/user/?q=étienne")
