"""The log's evenings, search, export and cost."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from haven.evenings.services.recaps import draft_recap
from haven.personal_data import delete_everything
from rules.models import LogEntry
from tests.characters.helpers import fresh
from tests.pages import links_of, select


def told(visitor, url):
    return [" ".join(each.text().split()) for each in select(visitor.get(url), ".told")]


def test_ending_an_evening_clears_calls_and_leaves_a_recap(table):
    for words in ("The wheel is", "A floury miller", "The bill", "¥31", "Call for"):
        table.tap(words)
    (draft,) = select(table.referee.get(f"{table.url}?open=end"), "textarea")
    assert draft.text().strip().split("\n") == [
        "The wheel is still. A door stands open. You met Odo. You were shown “The bill”.",
        "You got ¥31.",
    ]
    table.referee.do(table.url, "end", recap="You found a mill.")
    assert fresh(table.ann).called is None
    page = table.player.get(table.url)
    assert "You found a mill." in select(page, ".previously[open]")[0].text()
    assert not select(page, ".told")
    assert "Previously You found a mill." in table.player.read("/")
    assert len(told(table.player, f"{table.url}log/?evening=1")) == 4


def test_two_referees_end_an_evening_once_and_do_not_overwrite_its_recap(heroes):
    ending = heroes.referee.form(heroes.url, "end")
    heroes.referee.post(heroes.url, ending, recap="One")
    again = heroes.referee.post(
        heroes.url, ending | {"version": int(ending["version"]) + 1}, recap="Two"
    )
    assert (again.status_code, select(again, "textarea")[0].text().strip()) == (422, "Two")
    editing = heroes.referee.form(heroes.url, "recap", number=1)
    heroes.campaign.evenings.update(recap="Changed")
    assert b"changed elsewhere" in heroes.referee.post(heroes.url, editing, recap="Mine").content
    assert heroes.campaign.evenings.get().recap == "Changed"


@pytest.mark.parametrize("query", ["ЖУК", "cafe", "torches  CAFÉ", "ann's"])
def test_a_search_minds_no_letter_case_accent_or_plural(heroes, query):
    heroes.player.do(heroes.url, "say", text="A torch in the Café жук")
    heroes.fellow.do(heroes.url, "say", text="Nothing")
    assert told(heroes.fellow, f"{heroes.url}log/?q={query}") == [
        "Ann's player: A torch in the Café жук"
    ]


def test_the_export_has_evenings_dice_and_recaps(heroes, dice):
    dice.extend([2, 5])
    heroes.player.do(heroes.ann.get_absolute_url(), "tray", code="2D")
    heroes.referee.do(heroes.url, "end", recap="Dice.\nMore.")
    heroes.player.do(heroes.url, "say", text="Hello")
    lines = heroes.player.get(f"{heroes.url}log.txt").content.decode().split("\n")
    assert [line[17:] if line[:2] == "20" else line for line in lines if line] == [
        *("The Long Road", "Evening 1", "Ann: Rolled 2D: 7. [2 5]", "Recap:", "    Dice."),
        *("    More.", "Evening 2", "Ann's player: Hello"),
    ]


def fill(table, count):
    kinds = ("message", "passage", "roll", "person", "handout")
    LogEntry.objects.bulk_create(
        LogEntry(campaign=table.campaign, evening=1, kind=kinds[n % 5], text=n, by="A", words="a")
        for n in range(count)
    )


def test_the_pages_cost_the_same_queries_with_ten_thousand_entries_as_with_ten(heroes):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for visitor in (heroes.player, heroes.referee):
                for page in ("", "log/", "log/?q=a", "screen/"):
                    visitor.get(heroes.url + page)
        return len(made)

    fill(heroes, 10)
    queries()  # The first requests fill some caches.
    with_ten = queries()
    fill(heroes, 9990)
    assert queries() == with_ten


def test_earlier_leads_through_every_entry_once(heroes):
    fill(heroes, 120)
    query, seen = "", []
    while query is not None:
        page = heroes.player.get(f"{heroes.url}log/{query}")
        seen += [each.attrs["id"] for each in select(page, ".told")]
        query = next((link for link in links_of(page) if link.startswith("?before")), None)
    assert len(seen) == len(set(seen)) == 120


def test_a_deleted_account_takes_its_messages_and_a_closed_campaign_everything(heroes):
    heroes.tap("The bill", "Only Ann")
    heroes.player.do(heroes.url, "say", text="Mine")
    delete_everything(heroes.player.user)
    assert "Mine" not in str(heroes.log)
    assert "HANDOUT" not in heroes.fellow.read(heroes.url)
    delete_everything(heroes.referee.user)
    assert not LogEntry.objects.exists()


def test_a_recap_has_a_line_for_each_scene_and_ends_on_the_whole_last_passage(heroes):
    heroes.improvise("passage", "“Go away, all of you, and at once. I mean it.”")
    heroes.improvise("passage", "The yard is full of geese and old carts. It smells.")
    heroes.go("loft")
    heroes.improvise("passage", "You fear the very worst for the miller. Then he sneezes.")
    assert draft_recap(heroes.campaign).split("\n") == [
        "The yard is full of geese and old carts.",
        "You fear the very worst for the miller. Then he sneezes.",
    ]
