import time

import pytest
from playwright.sync_api import expect

from characters.models import Character, Possession
from rules.engine.items import Supply
from tests.browser.actions import fits_the_screen, follow, printed, sees, sign_in, tap, visit
from tests.characters.helpers import pack
from tests.factories import CrusaderFactory

POINTS_IN_10_MM = 28.35


@pytest.fixture
def odo(phone):
    character = CrusaderFactory()
    sign_in(phone, character.owner)
    visit(phone, character.get_absolute_url())
    return character


def test_a_double_click_buys_once_even_if_the_server_answers_between(phone, odo):
    follow(phone, "Shop")
    button = phone.get_by_role("button", name="Buy Battle axe")
    button.evaluate("it => it.scrollIntoView({block: 'center', behavior: 'instant'})")
    mouse, start = phone.context.new_cdp_session(phone), time.time()
    for count in (1, 2):
        # Each click carries its own time, so a busy machine cannot stretch the pair apart.
        box, when = button.bounding_box(), start + 0.15 * count - 1
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", click | {"type": kind, "timestamp": when})
        expect(phone.locator("#balance")).to_have_text("¥70")
    tap(phone, "Buy Battle axe")
    assert pack(odo) == [("Battle axe", 2)]


def test_search_narrows_the_shelves_and_outlasts_a_purchase(phone, odo):
    follow(phone, "Shop")
    phone.get_by_label("Search the shop").fill("rope")
    expect(phone.locator("#shelves .entry")).to_have_count(1)
    tap(phone, "Buy Rope")
    expect(phone.locator("#shelves .entry")).to_have_count(1)
    expect(phone.get_by_role("button", name="Buy Rope")).to_be_focused()


def test_every_control_can_be_reached_against_five_foes(phone, odo, dice):
    follow(phone, "Fight")
    phone.get_by_label("How many: Goblin").fill("5")
    dice.extend([6, 1])
    tap(phone, "Fight Goblin")
    phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    controls = phone.locator(
        "main :is(button, select, input, summary):visible:not(:disabled)"
    ).all()
    assert len(controls) > 15
    for control in controls:
        control.click(trial=True)
    assert fits_the_screen(phone)


def test_a_lost_connection_shows(phone, odo):
    follow(phone, "Shop")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Buy Knife").click()
    sees(phone, "No connection to Haven")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_long_sheet_prints_whole(phone, odo, paper):
    things = [f"Thing{number:02}" for number in range(60)]
    words = [f"word{number:04}" for number in range(2000)]
    Possession.objects.bulk_create(
        Possession(character=odo, item=Supply(name=name), quantity=1) for name in things
    )
    Character.objects.update(history=" ".join(words), name="Źdźbło Иван")
    phone.reload()
    text = ""
    for page in printed(phone, paper):
        width, height = page.mediabox.width, page.mediabox.height

        def within_margins(piece, outer, inner, *_, width=width, height=height):
            x, y = inner[4] * outer[0] + outer[4], inner[5] * outer[3] + outer[5]
            assert not piece.strip() or min(x, y, width - x, height - y) >= POINTS_IN_10_MM

        text += page.extract_text(visitor_text=within_margins)
    assert [word for word in (*things, *words, "Źdźbło", "Иван") if word not in text] == []
