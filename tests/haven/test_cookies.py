"""Browsers share cookies among the ports of a host, and so among the Havens on one laptop."""

from django.test import Client

from haven.accounts.cookies import site_cookie_name
from tests.crawler import forms_in
from tests.factories import HeroFactory
from tests.haven.server import Browser, free_port, serving


def start_as_a_page_would(browser, home):
    """Returns the address of a new hero, made with the token of a page fetched earlier."""
    form = forms_in(home)[0]["data"] | {"surprise": "yes"}
    return browser.post("/characters/new/", form, token=form["csrfmiddlewaretoken"])["Location"]


def test_two_havens_on_one_host_leave_each_other_alone(new_site):
    with (
        serving(new_site("one"), free_port()) as one,
        serving(new_site("two"), free_port()) as two,
    ):
        first, second = Browser(one.url), Browser(two.url)
        second.cookies = first.cookies
        sheet = first.surprise("gamebook")
        open_tab = first.read("/")
        other_sheet = start_as_a_page_would(second, second.read("/"))
        assert start_as_a_page_would(first, open_tab) != sheet
        assert first.get(sheet).status_code == 200
        assert second.get(other_sheet).status_code == 200


def test_the_cookie_of_release_1_0_is_honoured_and_gets_the_sites_own_name(player):
    sheet, key = (
        HeroFactory(owner=player.user).get_absolute_url(),
        player.client.cookies["sessionid"].value,
    )
    response = player.client.get(sheet)
    assert response.status_code == 200
    assert response.cookies[site_cookie_name("sessionid")].value == key
    assert response.cookies[site_cookie_name("sessionid")]["httponly"]
    assert "sessionid" not in response.cookies


def test_a_site_that_has_moved_finds_its_cookie_among_others(player):
    moved = Client()
    moved.cookies.load({"sessionid": "a" * 32, "haven-00000000-sessionid": "b" * 32})
    moved.cookies["haven-11111111-sessionid"] = player.client.cookies["sessionid"].value
    assert moved.get(HeroFactory(owner=player.user).get_absolute_url()).status_code == 200


def test_a_cookie_that_is_not_known_is_never_deleted(db):
    for name in ("sessionid", site_cookie_name("sessionid"), "messages"):
        client = Client()
        client.cookies[name] = "a" * 32
        assert name not in client.get("/").cookies
