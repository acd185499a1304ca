"""The sheet is short, leads with what matters, and hides nothing from paper or a plain browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    fits_the_screen,
    follow,
    open_tab,
    panel,
    printed,
    sees,
    sign_in,
    tap,
    unfold,
    visit,
)
from tests.characters.helpers import fresh, pack
from tests.factories import CrusaderFactory, HeroFactory
from tests.pictures import red_over_blue, saved

CHARACTERS = {
    "crusaders": lambda: CrusaderFactory(
        gear=["Short sword", "Leather armour", "Plain clothes", "Day's rations", "Rope (50 ft)"]
    ),
    "gamebook": lambda: HeroFactory(gear=["Sword", "Shield", "Leather armour", "Meal"]),
}


def open_sheet(page, game):
    character = CHARACTERS[game]()
    sign_in(page, character.owner)
    visit(page, character.get_absolute_url())


def length(page):
    return page.evaluate("document.documentElement.scrollHeight")


@pytest.mark.parametrize("game", CHARACTERS)
def test_a_starting_sheet_is_short_and_leads_with_what_matters(open_phone, game):
    page = open_phone(viewport={"width": 390, "height": 664})
    open_sheet(page, game)
    dock = page.locator("#dock").bounding_box()["y"]
    for part in (".health", ".attributes", ".in-hand", "summary:has-text('Print')"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= dock, part
    for tab in page.locator(".tabs a").all():
        tab.click()
        assert length(page) <= 1600
        assert fits_the_screen(page)
    page.set_viewport_size({"width": 1300, "height": 800})
    assert length(page) <= 1100
    expect(page.locator(".tab-part:not(:visible)")).to_have_count(0)


def test_the_browsers_print_has_every_tab(phone):
    open_sheet(phone, "crusaders")
    expect(phone.get_by_text("Plain clothes").first).to_be_hidden()
    text = " ".join(page.extract_text() for page in printed(phone))
    for word in ("Swimming", "Healing", "Plain clothes", "Languages"):
        assert word in text


def test_without_script_every_tab_shows_and_menus_open(open_phone):
    page = open_phone(java_script_enabled=False)
    open_sheet(page, "crusaders")
    for word in ("Swimming", "Healing", "Plain clothes", "Languages"):
        sees(page, word)
    unfold(page, "Print")
    sees(page, "This sheet")


def test_the_tab_outlasts_an_action_and_a_reload_and_is_no_step_back(phone, hero):
    visit(phone, "/")
    visit(phone, hero.get_absolute_url())
    open_tab(phone, "Gear")
    tap(phone, "Lose 1 Psi")
    expect(phone.locator("#gear")).to_be_visible()
    phone.reload()
    expect(phone.locator("#gear")).to_be_visible()
    expect(phone.locator("#story")).to_be_hidden()
    phone.go_back()
    sees(phone, "Where you left off")


def test_a_menu_closes_on_escape_and_on_a_tap_elsewhere(phone, hero):
    journal = phone.get_by_role("link", name="Journal")
    unfold(phone, "More")
    journal.focus()
    phone.keyboard.press("Escape")
    expect(journal).to_be_hidden()
    expect(phone.locator("summary", has_text="More")).to_be_focused()
    unfold(phone, "More")
    phone.get_by_role("heading", name="Aldric").click(position={"x": 1, "y": 1})
    expect(journal).to_be_hidden()


def test_one_line_takes_what_the_story_gives_and_keeps_what_it_refuses(phone, hero):
    line = phone.get_by_label("The story gives or takes")
    line.fill("Brass key, 2 Life Points")
    tap(phone, "Note it")
    sees(phone, "A gain or a loss?")
    expect(line).to_have_value("Brass key, 2 Life Points")
    line.fill("Brass key, -2 Life Points")
    line.press("Enter")
    sees(phone, "12 of 14")
    expect(line).to_have_value("")
    assert ("Brass key", 1) in pack(hero)


def test_the_item_form_shows_the_fields_of_the_chosen_kind(phone, hero):
    open_tab(phone, "Gear")
    follow(phone, "Find an item")
    follow(phone, "A magical or special item")
    damage = panel(phone).locator("[name=damage]")
    panel(phone).get_by_role("radio", name="Weapon").check()
    expect(damage).to_be_visible()
    panel(phone).get_by_role("radio", name="Armour").check()
    expect(damage).to_be_hidden()


def test_a_portrait_is_uploaded_and_shown(phone, hero):
    follow(phone, "Change the portrait")
    file = {"name": "me.png", "mimeType": "image/png", "buffer": saved(red_over_blue(), "PNG")}
    panel(phone).locator("[type=file]").set_input_files(file)
    tap(phone, "Use this picture")
    expect(phone.locator("img.face")).to_have_js_property("naturalWidth", 256)
    assert fresh(hero).portrait
