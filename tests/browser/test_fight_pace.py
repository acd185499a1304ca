"""A fight starts quickly, and its blows are easy to follow."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import follow, sees, sign_in, tap, visit
from tests.factories import FightFactory, GamebookFoeFactory, HeroFactory

LOW, HIGH = [1, 1, 2], [6, 6, 5]


def test_a_typed_foe_is_fought_in_three_taps(phone, hero):
    follow(phone, "Fight")
    phone.get_by_label("Type or paste a foe").click()
    phone.keyboard.insert_text("Marsh Ogre: Skill 11, Life Points 18, Damage 4")
    tap(phone, "Fight them")
    sees(phone, "Roll the round")


def test_a_blow_opens_to_its_sum(phone, hero, dice):
    visit(phone, FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url())
    dice.extend([*LOW, *HIGH])
    tap(phone, "Roll the round")
    blow = phone.locator(".hurts-party")
    expect(blow.locator("summary")).to_be_in_viewport()
    expect(blow.locator(".sum")).to_be_hidden()
    blow.locator("summary").click()
    expect(blow.locator(".sum")).to_contain_text("+ Skill 6 = 23", use_inner_text=True)


@pytest.fixture
def struck(open_phone, dice):
    """A page that allows motion, with its clock stopped as three rats hit for 2 each."""
    page, hero = open_phone(reduced_motion="no-preference"), HeroFactory()
    sign_in(page, hero.owner)
    page.clock.install(time=0)
    rats = [GamebookFoeFactory.build(name="Rat", damage=2)] * 3
    visit(page, FightFactory(characters=[hero], foes=rats).get_absolute_url())
    page.clock.pause_at(60)
    dice.extend([*LOW, *HIGH * 3])
    tap(page, "Roll the round")
    return page


def shows(page, blows, life):
    expect(page.locator("#latest li:visible .by-foe")).to_have_count(blows)
    expect(page.locator(".heroes .life")).to_contain_text(f"{life} of 14")


def test_the_foes_blows_appear_one_after_another(struck):
    for blows, life in enumerate((14, 12, 10, 8)):
        shows(struck, blows, life)
        struck.clock.run_for(750)


def test_a_tap_shows_them_all(struck):
    shows(struck, 0, 14)
    struck.get_by_role("heading", level=1).click()
    shows(struck, 3, 8)
