"""Each tap counts once, on a slow link and on one that loses replies."""

import pytest
from playwright.sync_api import expect

from combat.models import Fight
from tests.browser.actions import (
    cut_next_reply,
    follow,
    open_tab,
    panel,
    sees,
    sign_in,
    slow_link,
    tap,
    visit,
)
from tests.characters.helpers import fresh, pack
from tests.group import Group


def click_at(page, control, times=1, pause=0, **how):
    """At one spot, as a finger would, whatever is swapped under it."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for _ in range(times):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, **how)
        page.wait_for_timeout(pause)


@pytest.mark.parametrize(("pause", "held"), [(0, 0), (90, 0), (10, 120)])
def test_four_taps_on_a_slow_link_take_four_points(phone, hero, pause, held):
    slow_link(phone)
    click_at(phone, phone.get_by_label("Lose 1 Strength"), 4, pause, delay=held)
    sees(phone, "12 of 16")
    assert hero.journal.filter(kind="story").count() == 4


def test_leaving_waits_for_the_taps_before_it(phone, hero):
    slow_link(phone, 300)
    click_at(phone, phone.get_by_label("Lose 1 Strength"), 3)
    phone.get_by_role("link", name="Shop", exact=True).click()
    sees(phone, "The shop")
    assert fresh(hero).hero.strength == 13


def test_an_impatient_tap_buys_once_and_another_ware_is_bought_too(phone, hero):
    follow(phone, "Shop")
    phone.get_by_label("How many: Meal").fill("3")
    expect(phone.get_by_role("button", name="Buy Meal")).to_contain_text("¥9")
    slow_link(phone, 1500)
    click_at(phone, phone.get_by_role("button", name="Buy Rope"), 2)
    click_at(phone, phone.get_by_role("button", name="Buy Meal"))
    sees(phone, "Bought Meal ×3")
    assert pack(hero) == [("Meal", 3), ("Rope", 1), ("Sword", 1)]


def test_a_second_choice_never_answers_the_next_round(phone, hero):
    follow(phone, "Fight")
    tap(phone, "Hybrid")
    tap(phone, "Fight Ogre")
    slow_link(phone, 800)
    for name in ("Roll the round", "Strength check"):
        click_at(phone, phone.get_by_role("button", name=name))
    sees(phone, "“Strength check” came while the page was changing, and was not done.")
    assert Fight.objects.get().state.round == 1


def test_taps_after_a_refusal_are_named_as_not_done(phone, hero):
    slow_link(phone, 800)
    for name in ("Gain 1 Strength", "Lose 1 Psi"):
        click_at(phone, phone.get_by_label(name))
    sees(phone, "Not done after that: “Lose 1 Psi”.")
    assert fresh(hero).hero.psi == 11


@pytest.mark.parametrize("reloads", [False, True])
def test_a_purchase_whose_reply_is_cut_is_made_once(phone, hero, reloads):
    follow(phone, "Shop")
    cut_next_reply(phone)
    phone.get_by_role("button", name="Buy Meal").click()
    sees(phone, "No connection")
    if reloads:
        phone.reload()
    tap(phone, "Buy Meal")
    sees(phone, "That had already gone through. Bought Meal for ¥3.")
    assert ("Meal", 1) in pack(hero)
    tap(phone, "Buy Meal")
    assert ("Meal", 2) in pack(hero)


def test_a_grant_whose_reply_is_cut_is_made_once_though_the_page_is_redrawn(phone):
    group = Group("gamebook")
    sign_in(phone, group.referee.user)
    visit(phone, group.url)
    follow(phone, "Give money")
    phone.get_by_label("How much").fill("100")
    cut_next_reply(phone)
    phone.get_by_role("button", name="Give it to each").click()
    sees(phone, "¥160")
    tap(phone, "Give it to each")
    sees(phone, "That had already gone through")
    expect(panel(phone)).to_have_count(0)
    assert fresh(group.ann).money == 160


def test_the_page_does_not_move(phone, hero):
    def stays_put(control, *then):
        control.evaluate("it => it.scrollIntoView({block: 'center', behavior: 'instant'})")
        place = phone.evaluate("scrollY")
        for each in (control, *then):
            click_at(phone, each, pause=400)
            assert phone.evaluate("scrollY") == pytest.approx(place, abs=2)

    cancel = phone.get_by_role("link", name="Cancel")
    tap(phone, "Bookmark")
    stays_put(phone.get_by_role("button", name="Return"))
    lose = panel(phone).get_by_role("button", name="Lose")
    stays_put(phone.get_by_role("link", name="Lose or gain points"), lose)
    stays_put(phone.get_by_role("link", name="Take a curse"), cancel)
    open_tab(phone, "Gear")
    stays_put(phone.get_by_role("link", name="Money"), cancel)
