"""Each role can get from any of its pages to the others, and can tell them apart."""

import pytest

from characters.services.journal import Author
from characters.services.party.checks import call_for_check
from haven.evenings.models import Person
from tests.adventures.authors import Writer
from tests.crawler import forms_in
from tests.evenings.helpers import Table
from tests.group import Group
from tests.pages import attributes_of, select

pytestmark = pytest.mark.django_db

PARTY_PAGES = ("", "people/", "treasure/", "log/")


def test_home_has_an_authors_draft():
    writer = Writer()
    page = writer.get("/")
    assert select(page, "h1")[0].text() == "Where you left off"
    assert attributes_of(page, "#written a", "href") == [f"{writer.url}edit/"]
    assert not select(Writer().get("/"), f'[href="{writer.url}edit/"]')


def test_a_player_has_the_header_of_their_sheet_on_the_partys_pages():
    table = Table("gamebook")

    def header(visitor, url):
        return attributes_of(visitor.get(url), ".masthead nav a", "href")

    on_sheet = header(table.player, table.ann.get_absolute_url())
    assert table.ann.get_absolute_url() in on_sheet
    for page in PARTY_PAGES:
        assert header(table.player, table.url + page) == on_sheet
        assert header(table.referee, table.url + page) == [table.url, "/admin/"]


def test_no_two_pages_share_a_title():
    table, writer = Table("gamebook"), Writer()
    sheet = table.ann.get_absolute_url()
    pages = [table.player.get(table.url + page) for page in PARTY_PAGES]
    pages += [table.player.get(sheet + page) for page in ("", "shop/", "journal/")]
    pages += [writer.get(f"{writer.url}{page}/") for page in ("edit", "versions", "publish")]
    titles = [select(page, "title")[0].text() for page in pages]
    assert len(set(titles)) == len(titles)
    assert titles[1] == "People · The Long Road · Haven"


def test_saving_a_person_returns_to_where_the_referee_came_from():
    table = Table("gamebook")
    people = f"{table.url}people/"
    (edit,) = attributes_of(table.referee.get(people), '#cast [href^="/admin/"]', "href")
    form = forms_in(table.referee.get(edit).content)[-1]
    address = edit.partition("?")[0] + form["url"]

    reply = table.referee.client.post(address, form["data"] | {"name": "Otto"})

    assert (reply.url, Person.objects.get().name) == (people, "Otto")


def test_a_call_for_a_skill_that_is_lacked_names_both(crusaders_group):
    call_for_check(crusaders_group.ann, Author(crusaders_group.referee.user), "Medicine", 10)
    assert "Roll Intelligence for Medicine" in crusaders_group.player.read(crusaders_group.url)


def test_the_party_screens_tabs_keep_their_order_when_a_story_begins():
    def tabs(visitor, group, which="a"):
        return attributes_of(visitor.get(group.url), f".tabs {which}", "href")

    before, during = Group("gamebook"), Table("gamebook")
    during.improvise("passage", "The yard is full of geese.")
    for group in (before, during):
        assert tabs(group.player, group) == ["#party", "#log"]
        assert tabs(group.referee, group) == ["#scene", "#party", "#log"]
    assert tabs(before.referee, before, "[data-usual]") == ["#party"]
    assert tabs(during.referee, during, "[data-usual]") == ["#scene"]
    assert tabs(during.player, during, "[data-usual]") == ["#log"]
