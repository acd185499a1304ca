"""The starter adventures, played on a phone."""

from playwright.sync_api import expect

from haven.adventures.models import Adventure
from tests.adventures.helpers import FERRY, add_adventure, crusader_with, hero_with
from tests.browser.accessibility import check, violations
from tests.browser.actions import (
    cut_next_reply,
    fits_the_screen,
    panel,
    sees,
    sign_in,
    slow_link,
    tap,
    unfold,
    visit,
)
from tests.characters.helpers import fresh


def set_out(phone, character, starter="drowned-bell", adventure=None):
    sign_in(phone, character.owner)
    visit(phone, (adventure or Adventure.objects.get(starter=starter)).get_absolute_url())
    tap(phone, f"Bring {character}")


def read(phone, *choices):
    for words in choices:
        tap(phone, words)
        assert fits_the_screen(phone)


def heading(phone):
    return phone.locator(".section-head h1")


def test_a_stranger_starts_in_one_tap_and_each_section_opens_at_its_top(phone):
    visit(phone, "/")
    tap(phone, "Play now The Drowned Bell")
    expect(heading(phone)).to_have_text("Highmere")
    expect(phone.locator(".prose img")).to_have_js_property("naturalWidth", 900)
    tap(phone, "Go down to the lake at once")
    expect(heading(phone)).to_be_focused()
    assert phone.evaluate("scrollY") == 0


def test_the_drowned_bell_to_a_win(phone, dice):
    set_out(phone, hero_with(skill=30, psi=18))
    read(phone, "Look about you", "Ask Nan Pellow", "Ask her why not", "Go back to the square")
    read(phone, "Knock at the chandler", "Buy for ¥2 Tinderbox", "Go back to the square")
    read(phone, "Go down to the lake", "Take the hill road", "Draw your weapon", "Fight")
    unfold(phone, "Let the fight run")
    tap(phone, "Run", exact=True)
    read(phone, "Read on", "Go on to the bridge", "Break off a long pole", "Test Skill", "Go on")
    read(phone, "Go into the village", "Go up to the church", "Make for the church")
    dice.extend([1] * 9)
    read(phone, "Shut your eyes", "Test Psi", "Go in", "Test Psi", "Look about you")
    read(phone, "Take the stair", "Test Skill", "Open it", "Light the tin lantern")
    phone.get_by_label("Your answer").fill("wren")
    read(phone, "Answer", "Take the lantern", "Wait for the morning")
    sees(phone, "You have won")
    sees(phone, "You beat Stray dog ×2.")


def test_the_wolf_of_harrow_ford_to_a_win(phone, dice):
    odo = crusader_with()
    set_out(phone, odo, "wolf-of-harrow-ford")
    read(
        phone, "Learn what you can", "Go into the chapel", "Ask him to pray", "Go back to the green"
    )
    read(
        phone, "Set out for the moor", "Go from cairn to cairn", "Carry him", "Go on to the quarry"
    )
    read(
        phone, "Go through the drain", "Turn to the Wolf", "Show him the lead bottle", "Start back"
    )
    dice.extend([5, 5, 5])
    read(
        phone,
        "Say no",
        "Resist charm",
        "Go on",
        "Run for the river",
        "Run out to her",
        "Get her to the bank",
    )
    read(phone, "Show them the lead bottle", "Wait for someone")
    sees(phone, "You have won")
    # Prayer 1, the boy 1, standing firm 3, the ice 3 and the peace 2.
    assert (fresh(odo).crusader.faith, fresh(odo).crusader.level) == (10, 2)


def test_to_a_death_and_back_from_a_bookmark(phone, dice):
    hero = hero_with(life=2)
    set_out(phone, hero)
    dice.extend([1, 1])
    read(phone, "Go down to the lake", "Bookmark this page", "Hail the woman", "Pay her", "Roll 2D")
    sees(phone, "Aldric is dead.")
    read(phone, "Return to bookmark")
    expect(heading(phone)).to_have_text("The shore")
    assert (fresh(hero).hero.life, fresh(hero).money) == (2, 6)


def test_the_sheet_opens_in_place_and_back_closes_it(phone):
    hero = hero_with()
    set_out(phone, hero, adventure=add_adventure(hero.owner, FERRY))
    tap(phone, "Open the sheet", "link")
    tap(phone, "Lose 1 Life Points")
    panel(phone).get_by_label("The story gives or takes").fill("Iron key")
    tap(phone, "Note it")
    phone.go_back()
    expect(panel(phone)).to_have_count(0)
    expect(phone.locator("#strip")).to_contain_text("12 of 13")
    read(phone, "Unchain the skiff")
    # The words in the prose take the choice, as its button does.
    phone.locator(".prose label").click()
    expect(heading(phone)).to_have_text("Far bank")


def test_a_lost_reply_on_a_slow_link_rolls_nothing_twice(phone, dice):
    hero = hero_with()
    set_out(phone, hero, adventure=add_adventure(hero.owner, FERRY))
    slow_link(phone)
    read(phone, "Search the hut")
    dice.extend([6, 6, 6])
    cut_next_reply(phone)
    phone.get_by_role("button", name="Test Psi").click()
    sees(phone, "No connection")
    read(phone, "Test Psi")
    sees(phone, "18 against 11")
    phone.reload()
    assert (fresh(hero).hero.life, fresh(hero).hero.psi) == (10, 10)


def test_axe_finds_nothing_in_an_adventure(phone):
    hero = hero_with()
    own = add_adventure(hero.owner, "# T\n## 1\nLose 2 Skill. Turn to 2 or [3].\n## 2\nEnd.")
    set_out(phone, hero)
    url, story = own.get_absolute_url(), f"{hero.get_absolute_url()}adventure/"
    pages = ["/adventures/", "/adventures/add/", url, f"{url}delete/", f"{story}?open=sheet", story]
    found = check(phone, pages)
    read(phone, "Look about you", "Knock at the chandler")
    found += violations(phone)
    read(phone, "Go back", "Go down to the lake", "Take the hill road", "Draw your weapon")
    found += violations(phone)
    read(phone, "Leave this adventure")
    visit(phone, url)
    read(phone, "Bring Aldric")
    found += violations(phone)
    read(phone, "Turn to 2")
    assert found + violations(phone) == []
