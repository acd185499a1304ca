"""Nothing typed or picked is lost to Back, Forward, a reload or another form."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.actions import (
    follow,
    from_menu,
    open_tab,
    panel,
    sees,
    sign_in,
    tap,
    unfold,
    visit,
)
from tests.characters.helpers import fresh
from tests.factories import DraftCrusaderFactory, DraftHeroFactory
from tests.group import Group


def survives(page, check):
    """Checks the page after a reload, and again after Back and Forward."""
    page.reload()
    check()
    page.go_back()
    page.go_forward()
    check()


def keeps(page, label, text):
    field = page.get_by_label(re.compile(rf"^\s*{label}\W*$"))
    field.fill(text)
    survives(page, lambda: expect(field).to_have_value(text))


def radio(page, name):
    return page.get_by_role("radio", name=name)


def rank_one(page, skill):
    return page.get_by_role("radiogroup", name=skill, exact=True).get_by_label("Rank 1")


@pytest.fixture
def odo(phone, player):
    """A middle-aged hobbit farmer, on the step before the skills."""
    character = DraftCrusaderFactory(owner=player.user)
    sign_in(phone, player.user)
    visit(phone, f"/characters/{character.pk}/make/background/")
    return character


def test_every_step_of_a_crusader(phone):
    visit(phone, "/")
    tap(phone, "Make a character")
    radio(phone, "Medieval").check()
    survives(phone, expect(radio(phone, "Medieval")).to_be_checked)
    tap(phone, "Next: Who")
    radio(phone, "Farmer").check()
    keeps(phone, "Name", "Odo")
    survives(phone, lambda: expect(phone.locator("#sums thead")).to_contain_text("Farmer"))
    tap(phone, "Next: Skills")
    rank_one(phone, "Swords").check()
    survives(phone, lambda: expect(phone.locator("#preview")).to_contain_text("Combat 0"))
    tap(phone, "Next: Gifts")
    tap(phone, "Roll for gifts")
    gift = Character.objects.get().gifts.first().name
    survives(phone, lambda: sees(phone, gift))
    follow(phone, "Next: Shop")
    keeps(phone, "How many: Knife", "2")
    tap(phone, "Buy Knife ¥6")
    expect(phone.get_by_label("How many: Knife")).to_have_value("1")
    follow(phone, "Next: Details")
    keeps(phone, "History", "Born at the ford.")
    tap(phone, "Finish")
    odo = Character.objects.get()
    assert odo.history == "Born at the ford."
    assert odo.money == 94
    assert odo.skills.get().name == "Swords"


def test_the_paper_step(phone):
    visit(phone, "/")
    tap(phone, "Make a character")
    phone.get_by_label("copying a character").check()
    survives(phone, expect(phone.get_by_label("copying a character")).to_be_checked)
    tap(phone, "Next: Who")
    tap(phone, "Next: Scores")
    keeps(phone, "Strength", "5D+1")


def test_every_step_of_a_hero(phone, player):
    sign_in(phone, player.user)
    visit(phone, DraftHeroFactory(owner=player.user).get_absolute_url())
    unfold(phone, "type in the scores")
    keeps(phone, "Psi", "13")
    expect(phone.get_by_label("Psi")).to_be_visible()
    unfold(phone, "type in the scores")
    phone.get_by_label("Your hero's name").fill("Aldric")
    tap(phone, "I roll my own dice", "switch")
    expect(phone.get_by_label("Your hero's name")).to_have_value("Aldric")
    tap(phone, "Roll the dice")
    phone.go_back()
    expect(panel(phone)).to_have_count(0)
    expect(phone.get_by_label("Your hero's name")).to_have_value("Aldric")
    tap(phone, "Roll the dice")
    tap(phone, "Let Haven roll")
    follow(phone, "Next: Shop")
    keeps(phone, "How many: Meal", "4")


def test_picks_outlast_back_and_a_change_of_race(phone, odo):
    skills = ("Swords", "Axes", "Farming", "Riding", "Swimming", "Climbing")
    tap(phone, "Next: Skills")
    for skill in skills:
        rank_one(phone, skill).check()
    phone.go_back()
    sees(phone, "under Skills waits there, not yet saved")
    radio(phone, "Human").check()
    tap(phone, "Next: Skills")
    for skill in skills:
        expect(rank_one(phone, skill)).to_be_checked()


def test_a_pick_that_cannot_come_back_is_named(phone, odo):
    tap(phone, "Next: Skills")
    rank_one(phone, "Farming").check()
    phone.go_back()
    radio(phone, "Healer").check()
    tap(phone, "Next: Skills")
    sees(phone, "No longer on offer, so not picked: Farming.")


def test_a_warning_is_given_anew_and_declining_keeps_the_typing(phone, odo):
    tap(phone, "Next: Skills")
    for skill in ("Farming", "Swords", "Axes"):
        rank_one(phone, skill).check()
    tap(phone, "Back")
    radio(phone, "Healer").check()
    phone.get_by_label("Gender").fill("Male")
    tap(phone, "Next: Skills")
    expect(phone.get_by_role("alert")).to_have_text(re.compile("away: the skill Farming[.]"))
    radio(phone, "Adult").check()
    tap(phone, "Change it")
    expect(phone.get_by_role("alert")).to_contain_text(re.compile("Swords|Axes"))
    tap(phone, "Keep it as it was")
    expect(radio(phone, "Farmer")).to_be_checked()
    expect(phone.get_by_label("Gender")).to_have_value("Male")


def test_back_closes_a_panel_and_forward_opens_it_as_it_was(phone, hero):
    sheet = phone.url
    open_tab(phone, "Notes")
    follow(phone, "Add a note")
    keeps(phone, "What you have learned", "North at the well")
    phone.go_back()
    expect(panel(phone)).to_have_count(0)
    assert phone.url == sheet
    follow(phone, "Add a note")
    tap(phone, "Save", exact=True)
    expect(phone).to_have_url(sheet)
    follow(phone, "Add a note")
    expect(phone.get_by_label("What you have learned")).to_have_value("")
    assert hero.notes.get().text == "North at the well"


def test_a_panel_that_is_done_with_leaves_no_step_behind(phone, hero):
    sheet = phone.url
    visit(phone, "/")
    visit(phone, sheet)
    open_tab(phone, "Gear")
    follow(phone, "Find an item")
    follow(phone, "A magical or special item")
    follow(phone, "Cancel")
    expect(phone).to_have_url(sheet)
    phone.go_back()
    sees(phone, "Where you left off")


def test_cancel_gives_a_draft_up_and_escape_keeps_it(phone, hero):
    open_tab(phone, "Gear")
    follow(phone, "Money")
    phone.get_by_label("How much").fill("7")
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("link", name="Money")).to_be_focused()
    phone.get_by_role("link", name="Money").click()
    expect(phone.get_by_label("How much")).to_have_value("7")
    follow(phone, "Cancel")
    follow(phone, "Money")
    expect(phone.get_by_label("How much")).to_have_value("")


def test_a_draft_never_overwrites_another_tabs_text_unasked(phone, hero):
    from_menu(phone, "Name and details")
    phone.get_by_label("History").fill("Mine")
    Character.objects.update(history="Theirs")
    phone.reload()
    tap(phone, "Save", exact=True)
    sees(phone, "changed elsewhere")
    assert fresh(hero).history == "Theirs"
    tap(phone, "Save", exact=True)
    assert fresh(hero).history == "Mine"


def test_a_rule_opens_beside_a_panel(phone):
    group = Group("crusaders")
    sign_in(phone, group.player.user)
    visit(phone, group.ann.get_absolute_url())
    from_menu(phone, "Name and details")
    phone.get_by_label("History").fill("Born at the ford.")
    with phone.expect_popup():
        panel(phone).get_by_role("link", name="The rule").click()
    expect(phone.get_by_label("History")).to_have_value("Born at the ford.")


def test_a_pasted_foe_outlasts_a_change_of_system(phone, hero):
    follow(phone, "Fight")
    phone.get_by_label("Type or paste a foe").fill("Rat: Skill 3, Life Points 2")
    tap(phone, "Hybrid")
    tap(phone, "Fight them")
    sees(phone, "Combat Results Table")


def test_a_file_replaces_what_was_pasted(phone, hero):
    follow(phone, "Fight")
    phone.get_by_label("Type or paste a foe").fill("Rat")
    file = {"name": "bat.txt", "mimeType": "text/plain", "buffer": b"Bat: Skill 3, Life 2"}
    unfold(phone, "Read a file")
    phone.get_by_label("Or a text file").set_input_files(file)
    tap(phone, "Hybrid")
    tap(phone, "Fight them")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Bat")


def test_foe_counts_outlast_leaving_someone_out(phone):
    group = Group("gamebook")
    sign_in(phone, group.referee.user)
    visit(phone, f"{group.url}fight/")
    phone.get_by_label("How many: Goblin").fill("3")
    tap(phone, "Leave out Bob", "link")
    expect(phone.get_by_label("How many: Goblin")).to_have_value("3")


def test_back_in_the_shop_keeps_the_masthead_and_the_search(phone, hero):
    follow(phone, "Shop")
    wares = phone.locator("#shelves .entry")
    phone.get_by_label("Search the shop").fill("rope")
    expect(wares).to_have_count(1)
    phone.get_by_role("link", name="Your gear").click()
    phone.get_by_label("Search the shop").fill("potion")
    expect(wares).not_to_have_count(1)
    phone.go_back()
    expect(wares).to_have_count(1)
    expect(phone.get_by_role("link", name="Haven", exact=True)).to_be_visible()


def test_back_from_a_varied_fight_posts_nothing_again(phone, hero):
    """The first try is refused, which left the reply to a post in the history."""
    visit(phone, "fight/")
    phone.locator("a.effect").first.click()
    tap(phone, "Propose")
    proposal = phone.get_by_role("button", name="Fight it so").first
    proposal.wait_for(timeout=60_000)
    Character.objects.update(version=99)
    tap(phone, "Fight it so")
    sees(phone, "out of date")
    proposal.click()
    sees(phone, "Your move")
    phone.go_back()
    sees(phone, "Back to the foes")


def test_a_page_that_the_browser_has_kept_is_fetched_again(phone, hero):
    Character.objects.update(money=7)
    phone.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(phone.locator("#balance")).to_have_text("¥7")


def test_live_pages_work_without_a_signal_that_times_out(phone):
    group = Group("gamebook")
    phone.add_init_script("delete AbortSignal.timeout")
    sign_in(phone, group.player.user)
    visit(phone, group.url)
    group.referee.do(group.url, "money", who=group.everyone, amount=5)
    sees(phone, "¥65")
