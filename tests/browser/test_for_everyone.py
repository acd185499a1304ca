"""axe on every kind of page, and the whole game by keyboard and without script."""

import pytest

from characters.models import Character
from combat.services.bestiary import encounters_for
from tests.browser.accessibility import check, violations
from tests.browser.actions import sees, sign_in, visit
from tests.factories import DraftCrusaderFactory, DraftHeroFactory, HeroFactory
from tests.group import Group

# It soon hits, so that the log is short.
THUG = {"name": "Thug", "hit_points": 99, "attack": "melee", "attack_dice": "6D", "damage": "1D"}
OGRE = {"name": "Ogre", "skill": 9, "life_points": 99, "damage": 1, "hit_up_to": 6, "hero_loses": 1}


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_axe_finds_nothing_at_a_table(open_phone, game):
    group, referee, player = Group(game), open_phone(), open_phone()
    sign_in(referee, group.referee.user)
    sign_in(player, group.player.user)
    sheet, url = group.ann.get_absolute_url(), group.url
    odds = f"{url}odds/{encounters_for(group.campaign)[0].pk}/?chance=75"
    found = check(player, ["/", url, f"{sheet}shop/", f"{sheet}fight/", f"{sheet}odds/"])
    pages = [
        "/admin/",
        f"{url}fight/",
        f"{url}odds/",
        odds,
        f"{sheet}journal/",
        f"{url}rules/?q=dice",
    ]
    foes = f"/admin/combat/{game}foe/"
    pages += [f"{foes}paste/", f"{foes}reset/", f"{foes}import/{game}-foes/file/"]
    found += check(referee, pages, with_panels=[url, sheet])
    for system in ("standard", "alternative", "hybrid") if game == "gamebook" else ["standard"]:
        group.set(combat_system=system, hide_foes=True)
        fight = group.start_typed_fight(**OGRE if game == "gamebook" else THUG, count=2)
        group.referee.do(fight, "run", until=group.lives[0] - 1)
        found += check(player, [fight])
        found += check(referee, [f"{fight}log/", f"{fight}odds/"], with_panels=[fight])
        group.referee.do(fight, "leave", outcome="spared")
    assert found == []


def test_axe_finds_nothing_alone(phone, player):
    invitation = Group("gamebook").campaign.invitation
    public = ["/", "/accounts/login/", "/accounts/sign-up/", f"/join/{invitation}/", "/nowhere/"]
    found = check(
        phone, [*public, "/rules/", "/rules/crusaders/", "/rules/crusaders/races/", "/odds/"]
    )
    phone.get_by_label("The foes").fill("Orc: Skill 9, Life Points 4, Damage 3")
    phone.get_by_role("button", name="Work it out").click()
    sees(phone, "% win")
    found += violations(phone)
    sign_in(phone, player.user)
    draft, hero = DraftCrusaderFactory(owner=player.user), DraftHeroFactory(owner=player.user)
    steps = ("era", "background", "skills", "gifts", "shop", "details")
    pages = [f"/characters/{draft.pk}/make/{step}/" for step in steps]
    pages += [
        f"/characters/{hero.pk}/make/scores/",
        f"/characters/{HeroFactory(owner=player.user).pk}/fight/",
    ]
    assert found + check(phone, [*pages, "/accounts/", "/characters/import/"]) == []


def tab_to(page, role, name):
    target = page.get_by_role(role, name=name).first
    target.wait_for()
    for _ in range(300):
        if target.and_(page.locator(":focus")).count():
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}.")


def press(page, name, then, role="button"):
    tab_to(page, role, name)
    page.keyboard.press("Enter")
    sees(page, then)
    page.wait_for_load_state()


@pytest.mark.parametrize("script", [True, False])
def test_a_character_is_made_and_fights_by_keyboard_alone(open_phone, dice, script):
    page = open_phone(java_script_enabled=script)
    visit(page, "/")
    press(page, "Make a character", "Choose an era")
    press(page, "Next: Who", "Who are you?")
    tab_to(page, "textbox", "Name")
    page.keyboard.type("Odo")
    press(page, "Next: Skills", "Choose skills")
    tab_to(page, "radio", "Rank 0")
    page.keyboard.press("ArrowRight")
    press(page, "Next: Gifts", "Spiritual gifts")
    press(page, "Roll for gifts", "Next: Shop")
    press(page, "Next: Shop", "The shop", "link")
    press(page, "Buy Leather armour", "¥85")
    press(page, "Next: Details", "Languages", "link")
    press(page, "Finish", "Combat statistics")
    press(page, "Fight", "Choose a fight", "link")
    dice.extend([6, 1])
    press(page, "Fight Giant rat", "Your move")
    # A warrior's fists roll 3D+2 and here do 4, so the second blow fells a rat of 5.
    dice.extend([6, 6, 5, 1, 1, 2, 6])
    press(page, "Attack", "Attack again?")
    dice.extend([6, 5, 1, 1, 2, 6])
    press(page, "Attack", "Victory")
    assert not Character.objects.get().fighting
