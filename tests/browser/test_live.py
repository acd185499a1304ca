"""A phone follows its table through a stream from the real server, or else by asking."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import sees
from tests.group import Group


class Watching:
    """Ann's phone, on her sheet, and the addresses that it has asked for."""

    def __init__(self, phone, server):
        self.phone, self.server, self.group, self.asked = phone, server, Group("gamebook"), []
        session = self.group.player.client.cookies["sessionid"].value
        phone.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        phone.on("request", lambda request: self.asked.append(request.url))

    def open(self):
        self.phone.goto(self.server.url + self.group.ann.get_absolute_url())

    def wait_for_stream(self):
        self.phone.wait_for_function("() => stream?.works")
        self.asked.clear()

    def grant(self, amount):
        self.group.referee.do(self.group.url, "money", who=[self.group.ann.pk], amount=amount)

    def set_hidden(self, is_hidden):
        self.phone.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    def expect_money(self, amount):
        expect(self.phone.locator("#balance")).to_have_text(f"¥{amount}", timeout=15_000)


@pytest.fixture
def ann(phone, server):
    return Watching(phone, server)


def test_a_phone_asks_for_nothing_until_it_is_told_of_a_change(ann):
    ann.open()
    ann.wait_for_stream()

    ann.phone.wait_for_timeout(2500)
    assert ann.asked == []

    ann.grant(5)
    ann.expect_money(65)
    assert ann.asked == [ann.phone.url]


def test_a_hidden_tab_lets_go_and_catches_up_when_it_is_shown(ann):
    ann.open()
    ann.wait_for_stream()

    with ann.phone.expect_event("requestfailed", lambda request: "events" in request.url):
        ann.set_hidden(True)
    ann.grant(5)
    ann.phone.wait_for_timeout(1500)
    assert ann.asked == []

    ann.set_hidden(False)
    ann.expect_money(65)


def test_a_phone_that_was_offline_catches_up(ann):
    ann.open()
    ann.wait_for_stream()

    ann.phone.context.set_offline(True)
    sees(ann.phone, "No connection to Haven")
    ann.grant(5)
    ann.phone.context.set_offline(False)

    ann.expect_money(65)
    expect(ann.phone.get_by_text("No connection to Haven")).to_have_count(0)


def test_behind_a_proxy_that_holds_the_stream_back_the_page_asks(ann):
    ann.phone.route("**/events/", lambda route: None)
    ann.open()

    ann.grant(5)

    ann.expect_money(65)
    assert any("pulse" in url for url in ann.asked)


def test_a_removed_player_is_sent_home(ann):
    ann.phone.goto(ann.server.url + ann.group.url)
    ann.wait_for_stream()
    seat = ann.group.campaign.members.get(user=ann.group.player.user)

    ann.group.referee.do(ann.group.url, "remove", player=seat.pk)

    ann.phone.wait_for_url(f"{ann.server.url}/")


def test_an_upload_past_the_limit_is_told_why(ann, tmp_path):
    (tmp_path / "huge.json").write_bytes(b" " * 30_000_000)
    ann.phone.goto(f"{ann.server.url}/characters/import/")
    ann.phone.locator("[type=file]").set_input_files(tmp_path / "huge.json")

    ann.phone.get_by_role("button", name="Import").click()

    sees(ann.phone, "Haven takes at most 21 MB at once")
