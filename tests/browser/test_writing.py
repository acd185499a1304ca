"""An author at work in a browser."""

import pytest
from playwright.sync_api import expect

from tests.adventures.authors import Writer
from tests.adventures.helpers import FERRY
from tests.browser.accessibility import check, violations
from tests.browser.actions import cut_next_reply, follow, sees, sign_in, slow_link, tap, visit

DESKTOP = {"viewport": {"width": 1300, "height": 800}}


def text(page):
    return page.get_by_label("The text", exact=True)


def is_saved(page):
    expect(page.locator("#saving")).to_have_text("Saved", timeout=15_000)


def write(page, words):
    text(page).fill(words)
    is_saved(page)


def open_editor(page, writer, query="section=1"):
    sign_in(page, writer.user)
    visit(page, f"{writer.url}edit/?{query}")
    is_saved(page)


def test_a_book_is_written_mended_balanced_published_and_played(open_phone):
    author = open_phone(**DESKTOP)
    visit(author, "/adventures/write/")
    author.get_by_label("Title").fill("The Well")
    tap(author, "Start writing")
    write(author, "A well.\n\n- [Climb down](#2)\n- [Walk on](#3)")
    tap(author, "Make #2")
    write(
        author,
        "It is dark.\n\n- [Swim](#4)\n- [Dive](#hoard)\n\n## 3\nHome.\n@end lose\n\n"
        "## 4\nCold.\n@end lose\n\n## 5\nGold!\n@end win",
    )
    author.get_by_role("link", name="There is no section #hoard").click()
    assert text(author).evaluate("t => t.value.slice(t.selectionStart, t.selectionEnd)") == (
        "- [Dive](#hoard)"
    )
    author.keyboard.type("- [Dive](#5)")
    sees(author, "No problems")

    follow(author, "Odds")
    expect(author.locator(".figure")).to_have_text(["25%", "100%"], timeout=90_000)
    follow(author, "Publish")
    tap(author, "Publish it")
    tap(author, "Open by link")
    link = author.get_by_label("The link for readers").input_value()

    stranger = open_phone()
    stranger.goto(link)
    tap(stranger, "Play now")
    tap(stranger, "Climb down")
    follow(author, "Write")
    follow(author, "5")
    write(author, "Only mud.\n@end lose")
    tap(stranger, "Dive")
    sees(stranger, "Gold!")
    sees(stranger, "You have won")


def test_words_survive_a_lost_reply_no_connection_and_a_closed_tab(phone):
    writer = Writer()
    open_editor(phone, writer)
    cut_next_reply(phone)
    text(phone).fill("First.\n## 9")
    sees(phone, "No connection")
    write(phone, "First.\n## 9\nSecond.")
    assert "First.\n\n## 9\nSecond.\n\n## 2" in writer.draft.text

    phone.context.set_offline(True)
    text(phone).fill("First.\n## 9\nThird.")
    sees(phone, "kept on this device")
    context, url = phone.context, phone.url
    phone.close()
    context.set_offline(False)
    again = context.new_page()
    again.goto(url.replace("section=1", "section=9"))
    expect(text(again)).to_have_value("Third.", timeout=15_000)


def test_a_link_waits_for_the_save_on_a_slow_link_and_back_shows_it(phone):
    writer = Writer()
    open_editor(phone, writer)
    slow_link(phone, 400)
    text(phone).fill("In haste. Turn to 2.")
    follow(phone, "Sections")
    sees(phone, "In haste.")
    phone.go_back()
    expect(text(phone)).to_have_value("In haste. Turn to 2.")


def test_a_second_tab_shows_the_clash(phone):
    writer = Writer()
    open_editor(phone, writer)
    other = phone.context.new_page()
    other.goto(phone.url)
    write(other, "Theirs.")
    text(phone).fill("Mine.")
    sees(phone, "This was changed elsewhere")
    assert "Theirs." in writer.draft.text
    assert violations(phone) == []
    tap(phone, "Keep mine")
    is_saved(phone)
    assert "Mine." in writer.draft.text


def test_typing_an_at_sign_offers_the_directives(phone):
    open_editor(phone, Writer())
    text(phone).press_sequentially("\n@ga")
    phone.locator("#hint").get_by_role("button", name="@gain").click()
    phone.keyboard.type("Rope")
    expect(phone.locator("#hint")).to_contain_text("Gives things")
    expect(phone.locator("#preview")).to_contain_text("Add to your sheet: Rope.")


@pytest.mark.usefixtures("no_jobs")
def test_the_map_zooms_pans_and_opens_a_section(open_phone):
    desktop, writer = open_phone(**DESKTOP), Writer(FERRY)
    sign_in(desktop, writer.user)
    visit(desktop, f"{writer.url}map/")
    start = desktop.locator(".map .start")
    width = start.bounding_box()["width"]
    for _ in range(2):
        desktop.get_by_role("button", name="Zoom in").click()
    assert start.bounding_box()["width"] == pytest.approx(2 * width, rel=0.03)
    top = start.bounding_box()["y"]
    desktop.mouse.move(650, 400)
    desktop.mouse.down()
    desktop.mouse.move(650, 450, steps=3)
    desktop.mouse.up()
    assert start.bounding_box()["y"] == pytest.approx(top + 50, abs=2)
    start.click()
    expect(desktop.locator("h1")).to_have_text("Landing")


@pytest.mark.usefixtures("jobs_at_once")
def test_axe_finds_nothing_on_an_authors_pages(phone):
    writer = Writer()
    writer.open().save("@test Psi\n@if failed @lose 9 Life Points\nTurn to 2 or [7].")
    writer.act("publish/", "share", value="link")
    sign_in(phone, writer.user)
    pages = ["edit/", "contents/?q=turn", "map/", "odds/", "try/", "publish/", "versions/"]
    pages.append(f"versions/{writer.draft.versions.get().pk}/")
    assert check(phone, ["/adventures/write/", *(writer.url + each for each in pages)]) == []


def test_typing_on_the_clash_page_overrules_nobody_and_is_not_lost(phone):
    writer = Writer()
    open_editor(phone, writer)
    writer.open().save("Theirs.")
    text(phone).fill("Mine.")
    sees(phone, "This was changed elsewhere")
    text(phone).fill("Mine, and more.")
    phone.get_by_role("link", name="Map").click()
    sees(phone, "Choose one of the two texts first.")
    phone.goto(phone.url)
    sees(phone, "This was changed elsewhere")
    text(phone).fill(text(phone).input_value() + " Last.")
    follow(phone, "Use the other text")
    expect(text(phone)).to_have_value("Theirs.")
    assert "Mine, and more. Last." in writer.draft.versions.first().text


def test_a_refused_text_is_not_called_saved(phone, monkeypatch):
    monkeypatch.setattr("haven.adventures.services.drafts.MAX_SECTIONS", 3)
    open_editor(phone, Writer())
    text(phone).fill("Words.\n## 4")
    sees(phone, "at most 3 sections")
    for _ in range(2):
        phone.goto(phone.url)
        expect(phone.locator("#saving")).to_have_text("Not saved", timeout=15_000)
        expect(text(phone)).to_have_value("Words.\n## 4")
    write(phone, "Words.")
